// Programs that report their own figures.
#pragma once

#include <vector>

#include "measure/sampler.h"

namespace benchgate::measure {

/// Each trial runs the program once and reads what it reported.
Sampler report_sampler(const Source& source, Executor& executor, Pace pace);

/// One case of a harness is paired as PAIRING says. Any other program is alternated.
std::vector<PairSampler> report_pair_samplers(const SourcePair& sides);

}  // namespace benchgate::measure
