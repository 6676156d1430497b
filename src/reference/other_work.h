// How the work of a benchmark differs when each side runs it as it declares it.
#pragma once

#include <string>
#include <vector>

#include "reference/needs.h"
#include "reference/side.h"

namespace benchgate::reference {

class WorkComparison {
 public:
  /// Both sides must declare the benchmark `id`, and outlive this.
  WorkComparison(const Side& reference, const Side& candidate, const std::string& id);

  /// The declarations as they were written, with no port or inherited variable filled in.
  [[nodiscard]] const BenchmarkSpec& references() const { return of_reference_.benchmark(id_); }
  [[nodiscard]] const BenchmarkSpec& candidates() const { return of_candidate_.benchmark(id_); }

  /// A reason for each of the command, the input and the environment that differs. If none does,
  /// one for the named files that differ. The sources come from `references` and `candidates`.
  [[nodiscard]] std::vector<Reason> differences(const Source& reference,
                                                const Source& candidate) const;

 private:
  const Side& reference_;
  const Side& candidate_;
  spec::Catalog of_reference_;
  spec::Catalog of_candidate_;
  PathMap to_reference_;
  std::string id_;
  /// The files of both sides' targets.
  Paths targets_;
  /// The named files that differ between the sides, by the user's paths.
  Paths files_;
};

}  // namespace benchgate::reference
