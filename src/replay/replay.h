// Recorded calls as benchmarks.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/command.h"
#include "model/figure.h"
#include "model/unit.h"
#include "replay/literal.h"

namespace benchgate::replay {

struct Options {
  /// Libraries by module name, in place of what a trace says.
  std::map<std::string, std::string> modules;
  std::vector<Literal> inputs;
  long call_iterations = 1;
  bool per_call = false;
  int trials = 5;
  /// Of each trial.
  Milliseconds min_time{400};
  /// For each trace.
  Milliseconds timeout = Command().timeout;
};

/// One row for each file, named by its stem. Each trace runs in a child process, and its failure
/// is an `error` figure. A time-out, or two files with one stem, is an Error.
std::vector<Figure> replay_files(const std::vector<std::string>& files, const Options& settings);

}  // namespace benchgate::replay
