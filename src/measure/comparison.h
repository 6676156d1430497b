// One source against its namesake in the reference, in the way that suits its kind.
#pragma once

#include <vector>

#include "measure/pairs.h"

namespace benchgate::measure {

/// The sampler's figures with the source's units and limits.
Sampler described(const Source& source, Sampler sampler);

PairSampler pair_sampler_for(const Source& reference, const Source& candidate, Executor& executor);

/// The judged figures. The rules' time and start are taken from the candidate and the clock.
/// Throws ReferenceFailed, or an Error for the candidate.
std::vector<Figure> compare_sources(const Source& reference, const Source& candidate,
                                    PairRules rules, Executor& executor);

}  // namespace benchgate::measure
