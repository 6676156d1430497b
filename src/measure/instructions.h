// Instruction counts: from the processor where the kernel allows it, else from cachegrind.
#pragma once

#include <optional>
#include <string>

#include "measure/sampler.h"
#include "model/source.h"

namespace benchgate::measure {

enum class CountingMethod { hardware, cachegrind };

std::string_view to_string(CountingMethod method);
/// The best that this machine offers. BENCHGATE_COUNTER chooses one.
std::optional<CountingMethod> counting_method(Executor& executor);

/// Without a method of counting, these throw an Error that says what to install.
Sampler instruction_sampler(const Source& source, Executor& executor, Pace pace);
std::vector<PairSampler> instruction_pair_samplers(const SourcePair& sides);

}  // namespace benchgate::measure
