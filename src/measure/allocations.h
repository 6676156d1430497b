// MEASURE allocations.
#pragma once

#include "measure/sampler.h"
#include "os/heap_watch.h"

namespace benchgate::measure {

/// The first N to try for `{reps}`; the sampler raises it if so few repetitions allocate nothing. N
/// doesn't depend on time, since a growing container makes the figure depend on N.
long reps_for_allocations(const Source& source);

Sampler allocation_sampler(const Source& source, Executor& executor, Pace pace);
std::vector<PairSampler> allocation_pair_samplers(const SourcePair& sides);

}  // namespace benchgate::measure
