// Today's benchmarks on two commits, neither of which is the user's work tree.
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
  /// Both commits are built under `folder`, and the work tree that lends them its benchmarks.
  CommitPair(const reference::UserBuild& user, std::string folder, const RunSettings& settings,
             measure::Executor& executor);

  /// The figures of `newer` against `older`, with `patience` times the usual MAX_TIME. It is an
  /// Error if either doesn't configure. Programs that were compared before keep their verdicts,
  /// unless it `explains`.
  std::vector<Figure> compare(const std::string& older, const std::string& newer,
                              const std::set<TestId>& tests, double patience, bool explains);

  /// From now on, every commit gets those of today's sources that this one needs, so that all run
  /// the same benchmarks. It is an Error if none of them can be built there.
  void share_sources_lacking_in(const std::string& commit, const std::set<TestId>& tests);

  /// After that, text that differs whenever the work tree's benchmarks may.
  [[nodiscard]] std::string version_of_benchmarks() const;

  /// How often a slot has changed to another commit.
  [[nodiscard]] int builds() const { return builds_; }

 private:
  struct Loaded {
    reference::Slot slot;
    std::string commit;
  };

  /// The commit as the reference, beside the work tree.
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
