// Judging one benchmark against what is stored: its suite's baseline file, or the history.
#pragma once

#include <string>

#include "run/benchmark_figures.h"

namespace benchgate::run {

/// The suite's file, for BENCHGATE_PROFILE where that is set.
std::string baseline_path(const Context& context, const SuiteSpec& suite);

/// A baseline that is missing or damaged leaves the figures unjudged, and adds to `results`, which
/// must outlive the judge.
Judge stored_judge(const Context& context, const SuiteSpec& suite, const BenchmarkSpec& benchmark,
                   Results& results);

}  // namespace benchgate::run
