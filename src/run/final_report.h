// The last test of a run, which joins, reviews, saves and reports its results.
#pragma once

#include <vector>

#include "run/context.h"

namespace benchgate::run {

struct Report {
  /// The whole run's.
  Results results;
  /// Whether the report has a failure of its own, beyond those that other tests have shown.
  bool failed = false;
};

/// The test bench.report: it alone writes reports, baselines and the history. `problems` are those
/// that this test met before the call.
Report write_final_report(const Context& context, std::vector<Problem> problems = {});

}  // namespace benchgate::run
