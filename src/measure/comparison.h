// One source against its namesake in the reference, in the way that suits its kind.
#pragma once

#include <vector>

#include "measure/pairs.h"

namespace benchgate::measure {

/// A sampler for pairs: short slopes, and figures with the source's units and limits. Where only
/// one `row` is wanted, a harness runs only that case.
Sampler brief_sampler_for(const Source& source, Executor& executor, const std::string& row = "");

/// The judged figures. The rules' time and start are taken from the candidate and the clock.
/// Throws ReferenceFailed, or an Error for the candidate.
std::vector<Figure> compare_sources(const Source& reference, const Source& candidate,
                                    PairRules rules, Executor& executor);

}  // namespace benchgate::measure
