#pragma once

#include "measure/pairs.h"

namespace benchgate::measure {

/// Pairs of two timed programs, by the candidate's PAIRING. Probes and calibrates at once.
PairSampler timed_pairs(const Source& reference, const Source& candidate, Executor& executor);

}  // namespace benchgate::measure
