#include "judge/trends.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>

namespace benchgate::judge {
namespace {

using ::testing::ElementsAre;

using RunMaker = std::function<std::pair<Origin, double>(int run)>;

Timeline timeline_of(int runs, const RunMaker& make, int rows = 1, Better better = Better::lower) {
  Timeline timeline("main");
  for (int run = 0; run < runs; ++run) {
    const auto [origin, level] = make(run);
    Results results = {origin};
    for (int row = 0; row < rows; ++row) {
      const double noise = better == Better::exact ? 0 : 0.1 * (run * 7 % 11);
      results.figures.push_back(
          {{.row = std::to_string(row), .metric = {"m", "", better}, .value = level + noise}});
    }
    timeline.add(results);
  }
  return timeline;
}

std::vector<std::string> step_summaries(const Timeline& timeline) {
  std::vector<std::string> lines;
  for (const Shift& step : find_trends(timeline).steps) {
    lines.push_back(fmt::format("{} x{:.1f} at {} in {}..{}", to_string(step.cause),
                                step.after / step.before, step.index, step.from, step.to));
  }
  return lines;
}

TEST(Trends, AChangeOfMachineIsToldFromAChangeOfCode) {
  const auto make = [](int run) {
    return std::pair(Origin{run < 20 ? "old" : "new"},
                     (run < 20 ? 200.0 : 100.0) * (run < 40 ? 1 : 1.3));
  };
  EXPECT_THAT(step_summaries(timeline_of(60, make)),
              ElementsAre("machine x0.5 at 20 in 19..20", "code x1.3 at 40 in 39..40"));
}

TEST(Trends, ANewMachineOfTheSameSpeedIsNoStep) {
  const auto make = [](int run) { return std::pair(Origin{run < 20 ? "old" : "new"}, 100.0); };
  EXPECT_THAT(step_summaries(timeline_of(40, make)), ElementsAre());
}

TEST(Trends, APoolOfMixedMachinesShowsOneSmallStepOnce) {
  const auto make = [](int run) {
    const bool slow = run % 3 == 0;
    return std::pair(Origin{slow ? "slow" : "fast"}, (slow ? 300.0 : 100.0) * (run < 31 ? 1 : 1.1));
  };
  EXPECT_THAT(step_summaries(timeline_of(60, make)), ElementsAre("code x1.1 at 31 in 30..31"));
}

TEST(Trends, ANewCompilerOrConfigurationIsNamed) {
  const auto make = [](int run) {
    return std::pair(Origin{"box", run < 40 ? "Release" : "Debug", run < 20 ? "GNU 12" : "GNU 13"},
                     run < 20   ? 100.0
                     : run < 40 ? 80.0
                                : 400.0);
  };
  EXPECT_THAT(step_summaries(timeline_of(60, make)),
              ElementsAre("compiler x0.8 at 20 in 19..20", "configuration x5.0 at 40 in 39..40"));
}

TEST(Trends, FiguresThatAllMoveAtOnceAreSuspectOnlyWhenNoMachineIsRecorded) {
  for (const std::string machine : {"", "box"}) {
    const auto make = [&](int run) { return std::pair(Origin{machine}, run < 20 ? 100.0 : 150.0); };
    const auto steps = find_trends(timeline_of(40, make, 6)).steps;
    ASSERT_EQ(steps.size(), 6U);
    EXPECT_EQ(steps[5].cause, machine.empty() ? ShiftKind::shared : ShiftKind::code);
  }
}

TEST(Trends, SuitesThatAreStoredApartMoveTogetherAtOneCommit) {
  Timeline timeline("main");
  for (int run = 0; run < 40 * 5; ++run) {
    const Figure figure = {{.suite = std::to_string(run % 5), .value = run < 20 * 5 ? 100 : 150}};
    timeline.add({.commit = std::to_string(run / 5), .figures = {figure}});
  }
  EXPECT_EQ(step_summaries(timeline), std::vector<std::string>(5, "shared x1.5 at 20 in 19..20"));
}

TEST(Trends, AnExactCountStepsAtItsLatestRun) {
  const auto make = [](int run) { return std::pair(Origin(), run < 3 ? 2.0 : 3.0); };
  EXPECT_THAT(step_summaries(timeline_of(4, make, 1, Better::exact)),
              ElementsAre("code x1.5 at 3 in 2..3"));
}

TEST(Trends, MoreIsBetterForARate) {
  const Shift rise = {.before = 1, .after = 2};
  EXPECT_EQ(direction_of(rise, {.better = Better::higher}), "better");
  EXPECT_EQ(direction_of(rise, {.better = Better::lower}), "worse");
  EXPECT_EQ(direction_of(rise, {.better = Better::unknown}), "changed");
}

}  // namespace
}  // namespace benchgate::judge
