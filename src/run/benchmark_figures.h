// The figures of one benchmark, from all of its sources. A source that fails gives `error` figures.
#pragma once

#include <functional>
#include <vector>

#include "judge/solo_rule.h"
#include "run/fixtures.h"

namespace benchgate::run {

using Figures = std::vector<Figure>;
/// Gives a source's figures, knowing those of the benchmark's earlier sources.
using Produce = std::function<Figures(const Source&, const Figures& earlier)>;

/// Goes through the benchmark's plan, and turns what `produce` throws into figures.
Figures from_each_source(const BenchmarkSpec& benchmark, const Produce& produce);

/// What this run has found of a sum's part, in the part's own test or among the `earlier` figures.
Figures known_figures(const Context& context, const BenchmarkSpec& benchmark,
                      const BenchmarkSpec& part, const Figures& earlier);

/// One source of the candidate alone.
Figures measure_source(const Context& context, const BenchmarkSpec& benchmark, const Source& source,
                       const Figures& earlier, const judge::Judge& judge);

/// Every source of the candidate alone. The benchmark must have entered the stage.
Figures measure_benchmark(const Context& context, const BenchmarkSpec& benchmark,
                          const judge::Judge& judge = {});

/// The sources' figures without values, each an `error` with this cause.
Figures failed_figures(const std::vector<Source>& sources, const std::string& cause);

}  // namespace benchgate::run
