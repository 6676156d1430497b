#include "report/history.h"

#include <gmock/gmock.h>

namespace benchgate::report {
namespace {

Results run_at(std::string commit, std::string suite, std::string row, std::string benchmark = "") {
  return {.commit = std::move(commit),
          .figures = {{{.suite = std::move(suite),
                        .benchmark = std::move(benchmark),
                        .row = std::move(row),
                        .value = 1}}}};
}

std::string bisection(Results before, std::string commit_after,
                      judge::Shift step = {.before = 1, .after = 2}) {
  Timeline timeline("main");
  timeline.add(before);
  before.commit = std::move(commit_after);
  timeline.add(before);
  step.to = 1;
  return bisect_command(timeline, step);
}

TEST(BisectCommand, NamesTheBenchmarkOrElseTheStartOfTheRow) {
  EXPECT_EQ(bisection(run_at("a1", "vm", "jit:collatz", "lua/it's (c++)"), "b2"),
            R"(benchgate bisect a1 b2 -R '^bench\.vm\.lua/it'\''s \(c\+\+\)(/|$)')");
  EXPECT_EQ(bisection(run_at("a1", "", "micro/BM_sort/8"), "b 2"),
            R"(benchgate bisect a1 'b 2' -R '^bench\.main\.micro(/|$)')");
}

TEST(BisectCommand, NeedsTwoKnownCommits) {
  for (const char* other : {"", "a1", "--build"}) {
    EXPECT_EQ(bisection(run_at("a1", "vm", "a"), other), "");
    EXPECT_EQ(bisection(run_at(other, "vm", "a"), "a1"), "");
  }
}

TEST(BisectCommand, IsOnlyForAStepThatACommitCouldTurnRed) {
  EXPECT_EQ(bisection(run_at("a1", "vm", "a"), "b2", {.before = 2, .after = 1}), "");
  EXPECT_EQ(bisection(run_at("a1", "vm", "a"), "b2",
                      {.before = 1, .after = 2, .cause = judge::ShiftKind::machine}),
            "");
}

TEST(Timeline, ASeriesIsCurrentAtItsSuitesLatestCommit) {
  Timeline timeline("main");
  for (const Results& run : {run_at("c1", "a", "dropped"), run_at("c1", "b", "other suite"),
                             run_at("c2", "a", "first part"), run_at("c2", "a", "second part")}) {
    timeline.add(run);
  }
  for (const Series& series : timeline.series()) {
    EXPECT_EQ(timeline.is_current(series), series.row != "dropped") << series.row;
  }
}

}  // namespace
}  // namespace benchgate::report
