// Finds the first commit at which the work tree's benchmarks are red against an earlier one.
#pragma once

#include <functional>
#include <string>

#include "measure/executor.h"
#include "model/bisection.h"
#include "spec/catalog.h"

namespace benchgate::run {

struct BisectRequest {
  std::string good;
  std::string bad;
  /// A pattern for the names of tests. Empty for all.
  std::string tests;
  /// Called before each probe, with about how many will follow it, and after it.
  std::function<void(const Commit&, int steps_left)> on_start;
  std::function<void(const Probe&)> on_end;
};

/// What was measured is kept until the end, so the same call after an interrupt goes on from there.
Bisection bisect(const spec::Catalog& project, const BisectRequest& request,
                 measure::Executor& executor);

}  // namespace benchgate::run
