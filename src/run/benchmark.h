// One benchmark's test, from its spec to its stored results.
#pragma once

#include <optional>
#include <string>

#include "run/context.h"

namespace benchgate::run {

/// The test of a benchmark, or of one discovered case. Stores its results, and gives none when it
/// belongs to another shard.
std::optional<Results> run_benchmark(const Context& context, const std::string& id,
                                     const std::string& case_name);

}  // namespace benchgate::run
