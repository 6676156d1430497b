#pragma once

#include "run/context.h"

namespace benchgate::run {

/// What bench.report adds under BENCHGATE_AGAINST: `gone` figures for the benchmarks that only the
/// reference declares, and a problem for a suite that the reference left wholly unjudged.
void review_reference(const Context& context, Results& results);

}  // namespace benchgate::run
