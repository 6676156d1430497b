// One run of a source's command, with its PREPARE and its VERIFY, and the fixed surroundings that
// make counts repeat.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "formats/pattern.h"
#include "measure/executor.h"
#include "model/command.h"
#include "model/error.h"
#include "model/source.h"
#include "os/process.h"

namespace benchgate::measure {

/// A program crashed, failed, timed out or didn't start.
class RunFailed : public Error {
 public:
  RunFailed(const Command& command, const os::Outcome& outcome)
      : Error(os::describe_failure(command, outcome)) {}
};

/// Runs a command that only has to succeed.
void run_or_fail(const Command& command, Executor& executor);

class Invocation {
 public:
  /// Runs PREPARE.
  Invocation(const Source& source, const Command& command, long reps, os::RunOptions options,
             Executor& executor);
  Invocation(const Invocation&) = delete;
  Invocation& operator=(const Invocation&) = delete;

  [[nodiscard]] const os::Job& job() const { return job_; }
  /// Throws unless the run succeeded and printed what it must.
  void check(const os::Outcome& outcome);
  /// Runs the job and checks it.
  os::Outcome run();

 private:
  void watch(os::ChunkSink& sink, std::string& window);
  void search(const std::string& window);

  Executor& executor_;
  os::Job job_;
  std::optional<formats::Pattern> expected_;
  /// The latest output of each stream, until the pattern has matched.
  std::array<std::string, 2> windows_;
  /// The output has outgrown a window, so a long match may have been missed.
  bool cut_ = false;
  bool verified_ = false;
};

/// The command keeps its own variables, and inherits only those that say where programs and files
/// are.
Command with_fixed_environment(Command command);

/// The same, with an environment of one size, and the same addresses and hash seeds in every run.
os::Job in_fixed_surroundings(os::Job job);

}  // namespace benchgate::measure
