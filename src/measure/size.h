// MEASURE size. It reads a file, and runs nothing.
#pragma once

#include "measure/sampler.h"

namespace benchgate::measure {

Sampler size_sampler(const Source& source, Executor& executor, Pace pace);
std::vector<PairSampler> size_pair_samplers(const Sides& sides);

}  // namespace benchgate::measure
