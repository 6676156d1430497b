#pragma once

#include "measure/pairs.h"

namespace benchgate::measure {

/// Judges two timed programs side by side, by the candidate's PAIRING.
std::vector<Figure> compare_timings(const Source& reference, const Source& candidate,
                                    const PairRules& rules, Executor& executor);

}  // namespace benchgate::measure
