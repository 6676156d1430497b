// This process's surroundings, and what the system lacks.
#pragma once

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/unit.h"

namespace benchgate::os {

/// An environment variable; an empty one counts as unset.
std::optional<std::string> environment(const char* name);
std::vector<std::string> environment_names();
/// Each is NAME=value, and the last is null.
char** environment_entries();

bool is_terminal(std::FILE* stream);

/// The kind of machine: "x86_64, AMD EPYC, 2 cores".
std::string machine_description();

/// What may disturb a measurement, by name: the load and the CPU governor, where the system tells.
std::vector<std::pair<std::string, std::string>> machine_conditions();

std::string own_executable();
std::int64_t unix_time();
Milliseconds monotonic_time();
/// As a limit for a wait: at least nothing, and at most a minute.
std::timespec to_timespec(Milliseconds limit);
std::uint64_t random_seed();
/// A TCP port that nothing on this host uses now.
int free_port();

/// A loaded shared library.
class Library {
 public:
  /// A library that is missing, or lacks something that it needs, is an Error.
  explicit Library(const std::string& path);

  /// Null when there is no such symbol.
  [[nodiscard]] void* symbol(const std::string& name) const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::shared_ptr<void> handle_;
};

struct Capabilities {
  /// For `Sharing::one_core`.
  bool pin_to_core = false;
  /// For `RunOptions::watch_activity`.
  bool watch_threads = false;
  /// For `RunOptions::count_instructions`.
  bool count_instructions = false;
  /// For `HeapWatch`, which needs glibc.
  bool count_allocations = true;
  /// To trace programs and read their linked files: for footprints, layouts, causes, sizes and
  /// valgrind's counts.
  bool look_into_programs = true;
};

/// Found by trying each, since a container or a virtual machine may refuse what Linux offers.
Capabilities capabilities();

}  // namespace benchgate::os
