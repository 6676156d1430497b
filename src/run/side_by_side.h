// One benchmark beside its counterpart in the reference: match each source, check that the sides
// don't mix, pass what is unchanged, judge the rest, and look for causes.
#pragma once

#include <vector>

#include "reference/counterpart.h"
#include "run/fixtures.h"

namespace benchgate::run {

/// The candidate's benchmark must have entered the stage.
std::vector<Figure> compare_benchmark(const Context& context, const BenchmarkSpec& benchmark,
                                      const reference::Counterpart& counterpart, Stage& stage);

}  // namespace benchgate::run
