#pragma once

#include <elfutils/libdwfl.h>

#include <memory>
#include <vector>

#include "model/unit.h"
#include "os/stack_samples.h"

namespace benchgate::os {

using DwflSession = std::unique_ptr<Dwfl, decltype(&dwfl_end)>;

/// A callback for libdw that finds no separate debug file. libdw's own search may ask a server for
/// one.
int find_no_other_debug_file(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*,
                             const char*, GElf_Word, char**);

/// Reads the stacks of one traced process, by the tables that C++ exceptions use too.
class Unwinder {
 public:
  explicit Unwinder(pid_t process) : process_(process) {}

  /// The thread must be stopped.
  std::vector<CodeAddress> stack_of(pid_t thread, std::size_t most_frames = 128);

 private:
  void read_map();
  std::vector<CodeAddress> unwind(pid_t thread, std::size_t most_frames);

  pid_t process_;
  DwflSession session_{nullptr, dwfl_end};
  Milliseconds next_reading_{0};
  Milliseconds pause_{0.25};
};

}  // namespace benchgate::os
