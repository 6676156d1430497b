// Samplers for pairs of timed runs, which choose their method and fall back to whole runs.
#pragma once

#include <memory>
#include <vector>

#include "measure/pairing.h"

namespace benchgate::measure {

/// Pairs of these programs, by the candidate's PAIRING. `auto` chooses its method first, from runs
/// that then have no part in the verdict.
std::vector<PairSampler> samplers_by_pairing(std::unique_ptr<ProgramPair> programs,
                                             const SourcePair& sides);

/// The same for programs that Benchgate times itself.
std::vector<PairSampler> timed_pair_samplers(const SourcePair& sides);

}  // namespace benchgate::measure
