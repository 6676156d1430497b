// SUM: a figure derived from others.
#pragma once

#include <vector>

#include "measure/sampler.h"
#include "run/fixtures.h"

namespace benchgate::run {

/// The benchmarks that may give a part, each with only the sources that may.
std::vector<BenchmarkSpec> parts_of(const spec::Catalog& project, const std::string& suite,
                                    const Source& sum);

/// Adds up the figures that the sum's glob matches. A missing part is an Error, and one that
/// this system can't measure a SystemLacks.
std::vector<Figure> add_up(const Source& sum, const std::vector<BenchmarkSpec>& parts,
                           const std::vector<Figure>& figures);

/// Each trial is one trial of every part, added up.
measure::Sampler sum_sampler(const spec::Catalog& project, const std::string& suite,
                             const Source& sum, Stage& stage, measure::Executor& executor,
                             const std::function<Source(const Source&)>& place = std::identity());

}  // namespace benchgate::run
