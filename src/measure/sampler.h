// Measuring one version on its own: trials, rounds and their summary.
#pragma once

#include <functional>

#include "measure/timer.h"

namespace benchgate::measure {

/// Takes one trial of a source each time. A trial that fails is an Error.
struct Sampler {
  std::function<Reading()> sample;
  long usual_trials = 5;
};

/// Warms up and calibrates at once. Slopes aim at `usual_min_time` unless MIN_TIME is set.
Sampler sampler_for(const Source& source, Executor& executor,
                    Milliseconds usual_min_time = Milliseconds(400));

using Progress = std::function<void(long done, long planned)>;

/// TRIALS trials and, with MAX_STDDEV, further rounds until every figure has settled.
std::vector<Figure> measure_alone(const Source& source, const Sampler& sampler,
                                  const Progress& progress = {});

/// A figure's value from its samples.
double statistic_of(const std::vector<double>& samples, std::optional<Statistic> statistic);

}  // namespace benchgate::measure
