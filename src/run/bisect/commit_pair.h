// Runs the work tree's benchmarks on two commits. The older is the reference, and the newer is the
// candidate.
#pragma once

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "reference/sides.h"
#include "reference/slots/side_builder.h"
#include "run/run_settings.h"

namespace benchgate::run {

/// One test's worth of measuring.
struct TestId {
  std::string id;
  /// Empty for the whole benchmark.
  std::string case_name;

  bool operator<(const TestId& other) const {
    return std::tie(id, case_name) < std::tie(other.id, other.case_name);
  }
};

class CommitPair {
 public:
  /// Both commits are built under `folder`. So is the work tree, which lends them its benchmarks.
  CommitPair(const reference::UserBuild& user, std::string folder, const RunSettings& settings,
             measure::Executor& executor);

  /// The figures of `newer` against `older`, with `patience` times the usual MAX_TIME. It is an
  /// Error if either doesn't configure. Programs that were compared before keep their verdicts,
  /// unless it `explains`.
  std::vector<Figure> compare(const std::string& older, const std::string& newer,
                              const std::set<TestId>& tests, double patience, bool explains);

  /// From now on, every commit gets the work tree's sources that `commit` needs, so that all run
  /// the same benchmarks. It is an Error if no benchmark can be built at `commit`.
  void share_sources_lacking_in(const std::string& commit, const std::set<TestId>& tests);

  /// Text that changes whenever the work tree's benchmarks may have. Call
  /// `share_sources_lacking_in` first.
  [[nodiscard]] std::string version_of_benchmarks() const;

  /// How often a slot has changed to another commit.
  [[nodiscard]] int builds() const { return builds_; }

 private:
  struct Loaded {
    reference::Slot slot;
    std::string commit;
  };

  /// Builds the commit in the slot. In the result it is the reference, and the work tree is the
  /// candidate.
  reference::Sides load(Loaded& side, const std::string& commit, const std::set<TestId>& tests);
  std::vector<Figure> compare_one(reference::Sides older, reference::Sides newer,
                                  const TestId& test, double patience, bool explains);

  const reference::UserBuild& user_;
  std::string folder_;
  measure::Executor& executor_;
  RunSettings settings_;
  reference::SideBuilder builder_;
  Loaded older_;
  Loaded newer_;
  reference::BenchmarkChoice selection_;
  std::map<std::string, std::vector<Figure>> known_verdicts_;
  int builds_ = 0;
};

}  // namespace benchgate::run
