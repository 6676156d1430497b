// MEASURE allocations.
#pragma once

#include "measure/sampler.h"
#include "os/heap_watch.h"

namespace benchgate::measure {

/// The N of `{reps}`, unless so few repetitions allocate nothing. It doesn't follow the clock,
/// since a container that grows makes the figure depend on it.
long reps_for_allocations(const Source& source);

Sampler allocation_sampler(const Source& source, Executor& executor, Pace pace);
std::vector<PairSampler> allocation_pair_samplers(const SourcePair& sides);

}  // namespace benchgate::measure
