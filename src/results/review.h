// Green means measured: a check fails when its figures went unjudged for a cause that more time
// would not cure. BENCHGATE_STRICT=0 turns this off.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/results.h"

namespace benchgate::results {

/// What figures were compared with.
struct OtherSide {
  /// The name of a problem with it: "baseline", "history" or "reference".
  std::string kind;
  /// "the baseline baselines/main.txt"
  std::string title;
  /// The names of its figures that the run didn't give. Absent if benchmarks that were not selected
  /// could have given some of them.
  std::optional<std::vector<std::string>> lost;
};

/// The problem with the figures of `suite`, or of every suite when that is empty.
std::optional<Problem> review(const Results& results, const std::string& suite,
                              const OtherSide& other);

/// For BENCHGATE_STRICT=1: fails a run that is inconclusive.
void refuse_if_inconclusive(Results& results);

}  // namespace benchgate::results
