// The memory that the runner shares with every process whose allocations it counts.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstring>

namespace benchgate::os {

/// Holds the path of that memory.
inline constexpr const char* heap_tally_variable = "BENCHGATE_HEAP_TALLY";

/// A path without its folders.
inline const char* name_in(const char* path) {
  const char* const slash = std::strrchr(path, '/');
  return slash == nullptr ? path : slash + 1;
}

struct HeapTally {
  /// Why a program that has loaded the library can't be counted.
  enum class Obstacle : std::uint8_t {
    none,
    own_allocator,
    direct_calls,
    own_bindings,
    mapped_memory,
    stripped_pool,
    sanitizer,
    emulator
  };

  /// The first obstacle that was met, and the program or library that has it.
  struct Remark {
    std::atomic<Obstacle> obstacle;
    char file[63];

    void note(Obstacle found, const char* path) {
      Obstacle earlier = Obstacle::none;
      if (obstacle.compare_exchange_strong(earlier, found))
        std::strncpy(file, name_in(path), sizeof file - 1);
    }
  };

  /// Starting a program adds one to `uncounted_starts`, and the library takes it off once it is
  /// loaded there. Any that remain are programs that never loaded it.
  struct Program {
    std::atomic<int> uncounted_starts;
    char name[60];
  };
  static constexpr std::uint32_t program_slots = 1024;

  std::atomic<std::uint64_t> allocations;
  std::atomic<std::uint64_t> bytes;
  /// The peak of the process that had the most.
  std::atomic<std::int64_t> peak_bytes;
  Remark obstacle;
  /// A possible obstacle, in a file that also calls malloc. It only matters if no allocation is
  /// seen.
  Remark doubt;

  /// Unless these are 0, a stack is written to `stacks_file` for about one allocation in so many,
  /// and one in so many bytes.
  double allocations_a_stack;
  double bytes_a_stack;
  char stacks_file[64];

  Program programs[program_slots];

  /// Finds a program by its name without folders, since PATH is searched after the start is noted.
  Program& program_at(const char* path) {
    std::uint32_t hash = 0;
    for (const char* at = name_in(path); *at != '\0'; ++at)
      hash = hash * 31 + static_cast<unsigned char>(*at);
    return programs[hash % program_slots];
  }

  Program& note_start(const char* path) {
    Program& program = program_at(path);
    std::strncpy(program.name, name_in(path), sizeof program.name - 1);
    ++program.uncounted_starts;
    return program;
  }
};

}  // namespace benchgate::os
