// Starting one program in a process group of its own.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/command.h"
#include "os/descriptor.h"
#include "os/instruction_counter.h"

namespace benchgate::os {

/// Fixes what a program would otherwise get at random: its addresses and its hash seeds.
struct Draw {
  std::uint64_t seed = 0;
};

/// The entries to add to the environment of a program with this path, these arguments and these
/// other entries. They hold hash seeds, and padding that makes the stack's address depend only on
/// `seed`.
std::vector<std::string> drawn_environment(std::uint64_t seed, const std::string& path,
                                           const std::vector<std::string>& arguments,
                                           std::span<char* const> entries);

struct Launch {
  /// Standard input, output and error.
  std::array<int, 3> streams{};
  /// Linux starts a program's peak memory from that of the process it replaces. A detour through a
  /// fresh copy of the runner keeps whatever this one holds out of the figure.
  bool from_small_process = false;
  bool count_instructions = false;
  std::optional<Draw> draw;
};

struct Started {
  /// 0 when the program did not start; `error` is then the errno.
  int id = 0;
  int error = 0;
  Milliseconds time{0};
  InstructionEvents instruction_counter;
};

Started launch(const Command& command, const Launch& how);

/// A program as `execve` takes it, and its working directory.
struct Image {
  const char* path;
  char* const* arguments;
  char* const* environment;
  const char* folder;
};

inline constexpr int not_started_status = 127;

/// Pointers to the words, and then a null pointer, as `execve` takes them.
std::vector<char*> pointers_to(const std::vector<std::string>& words);

/// The back end's part of `launch`.
Started start_program(const Image& image, const Launch& how);

/// `main` calls this first. It returns unless this process is the detour of `from_small_process`.
void act_as_launcher(int argc, char** argv);

}  // namespace benchgate::os
