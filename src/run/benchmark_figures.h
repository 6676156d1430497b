// The figures of one benchmark, from all of its sources. A source that fails gives `error` figures.
#pragma once

#include <functional>
#include <vector>

#include "judge/solo_rule.h"
#include "reference/counterpart.h"
#include "run/fixtures.h"

namespace benchgate::run {

/// The benchmark must have entered the stage.
std::vector<Figure> measure_benchmark(const Context& context, const BenchmarkSpec& benchmark,
                                      const judge::Judge& judge = {});

/// The same, judged side by side with its counterpart.
std::vector<Figure> compare_benchmark(const Context& context, const BenchmarkSpec& benchmark,
                                      const reference::Counterpart& counterpart, Stage& stage);

/// The sources' figures without values, each an `error` with this cause.
std::vector<Figure> failed_figures(const std::vector<Source>& sources, const std::string& cause);

}  // namespace benchgate::run
