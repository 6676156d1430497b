// Running programs. No descendant outlives its program, a time-out or an interrupt.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/command.h"
#include "model/unit.h"
#include "os/file.h"

namespace benchgate::os {

struct RunOptions {
  /// Each gets the stream piece by piece. Standard output that nobody reads is discarded.
  ChunkSink on_stdout;
  ChunkSink on_stderr;
  /// Start the program from a small process, so that its peak memory is its own.
  bool exact_peak_memory = false;
  /// Read the hardware's instruction counter.
  bool count_instructions = false;
};

struct Outcome {
  enum class End { exited, signalled, timed_out, not_started };

  End end = End::exited;
  /// The exit status, the signal, or why it did not start (errno).
  int code = 0;
  Milliseconds wall{0};
  Milliseconds cpu{0};
  double peak_kib = 0;
  std::optional<double> instructions;
  std::string stderr_tail;

  [[nodiscard]] bool succeeded() const { return end == End::exited && code == 0; }
};

/// Runs the command to its end.
Outcome run(const Command& command, const RunOptions& options = {});

/// What went wrong, for a user: the command, its status or signal, and the end of its stderr.
std::string describe_failure(const Command& command, const Outcome& outcome);

/// The standard output of a command; its failure is an Error.
std::string output_of(const Command& command);

}  // namespace benchgate::os
