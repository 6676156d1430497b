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
  [[nodiscard]] const BenchmarkSpec& references() const { return theirs_.benchmark(id_); }
  [[nodiscard]] const BenchmarkSpec& candidates() const { return ours_.benchmark(id_); }

  /// A reason for the words, the input and the environment, where each differs. Failing that, one
  /// for the files that are named. The sources are of those two.
  [[nodiscard]] std::vector<Reason> differences(const Source& theirs, const Source& ours) const;

 private:
  const Side& reference_;
  const Side& candidate_;
  spec::Catalog theirs_;
  spec::Catalog ours_;
  PathMap to_reference_;
  std::string id_;
  /// The files of both sides' targets.
  Paths targets_;
  /// By the user's paths.
  Paths files_;
};

}  // namespace benchgate::reference
