// BENCHGATE_AGAINST: the other version, built and ready to run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/acceptance.h"
#include "run/context.h"

namespace benchgate::run {

struct Reference {
  /// Absent when the reference declares no benchmarks.
  std::optional<Project> project;
  std::vector<judge::Acceptance> acceptances;

  [[nodiscard]] std::optional<BenchmarkSpec> namesake_of(const BenchmarkSpec& benchmark) const;
};

/// The test bench.reference. Stores its results.
Results build_reference(const Context& context);

/// This run's reference, built now if that test didn't run. A failed build is an Error.
Reference require_reference(const Context& context);

}  // namespace benchgate::run
