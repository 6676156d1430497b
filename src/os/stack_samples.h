// Call stacks that were taken from a running program and all that it started.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/command.h"

namespace benchgate::os {

struct CodeAddress {
  /// Empty for code that no file holds, such as a JIT's.
  std::string file;
  /// The address within the file, wherever that was loaded.
  std::uint64_t address = 0;

  bool operator==(const CodeAddress&) const = default;
  bool operator<(const CodeAddress& other) const {
    return std::tie(file, address) < std::tie(other.file, other.address);
  }
};

struct StackSample {
  enum class Kind : char {
    running = 'r',
    in_kernel = 'k',
    /// No thread was running, and this one had run last.
    waiting = 'w',
    /// One wait of any thread, given when it is over. Other samples hold its time already.
    whole_wait = 'W',
    /// A thread read a clock of CPU time. It has only the innermost frames, and no weight.
    clock_reading = 'c',
    allocation = 'a'
  };

  Kind kind = Kind::running;
  /// The ms that the sample stands for. For an `allocation`, the number of allocations.
  double weight = 0;
  /// The part of those ms that page faults took. For an `allocation`, its size. For a `whole_wait`,
  /// how many samples came before it began.
  double detail = 0;
  /// The cores that the program was using at that moment, and at least 1.
  double cores = 1;
  /// The innermost first.
  std::vector<CodeAddress> stack;

  [[nodiscard]] bool is_work() const { return kind == Kind::running || kind == Kind::in_kernel; }
};

/// A sampler that fails writes this and its message, which parsing throws as an Error.
constexpr char sampler_failure = '!';

/// Each line has a sample's first four members, and then a file and an address for each frame, all
/// apart by tabs.
std::vector<StackSample> parse_stack_samples(std::string_view text);
std::string line_of(const StackSample& sample);

/// A command that runs this one, ends as it does, and writes samples of its stacks to `file`. It
/// needs neither frame pointers nor perf events, only ptrace. Clock readings need seccomp too.
Command sampling_stacks(Command command, const std::string& file, bool with_clocks);

/// Call it early in `main`. It doesn't return in a process that such a command started.
void act_as_stack_sampler(int argc, char** argv);

}  // namespace benchgate::os
