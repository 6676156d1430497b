#include "judge/solo_rule.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "judge/verdict.h"
#include "report/reasons.h"

namespace benchgate::judge {
namespace {

using enum Verdict;
using report::explanation;
using testing::AllOf;
using testing::HasSubstr;

const Metric time_ms{"time_ms", "ms", Better::lower};
const Metric rate{"rate", "ops/s", Better::higher};
const Metric checks{"checks", "", Better::exact};
const Metric peak{"peak", "KiB", Better::lower};
const Metric instructions{"instructions", "", Better::lower, "valgrind"};

Figure judged(const Metric& metric, std::optional<double> baseline, std::optional<double> value,
              Limits limits = {}) {
  Figure figure{{.metric = metric, .value = value}, {.limits = limits, .baseline = baseline}};
  judge(figure);
  return figure;
}

Results one(const Metric& metric, double value, Origin origin = {}) {
  return {.origin = std::move(origin),
          .figures = {{{.row = "a", .metric = metric, .value = value}}}};
}

Figure against(Results now, const Results& baseline) {
  judge_against(now, baseline);
  return now.figures.at(0);
}

TEST(StoredRule, AFigureRegressesOnlyPastBothLimits) {
  const Limits limits{0.10, 0.1};
  EXPECT_EQ(judged(time_ms, 10, 12, limits).verdict, regressed);
  EXPECT_EQ(judged(time_ms, 10, 10.5, limits).verdict, ok);
  EXPECT_EQ(judged(time_ms, 0.4, 0.48, limits).verdict, ok);
  EXPECT_EQ(judged(time_ms, 10, 8, limits).verdict, improved);
}

TEST(StoredRule, AChangeOfExactlyTheLimitPasses) {
  EXPECT_EQ(judged(time_ms, 1.0, 1.1).verdict, ok);
  EXPECT_EQ(judged(time_ms, 0.7, 0.8, {0, 0.1}).verdict, ok);
  EXPECT_EQ(judged(time_ms, 1.0, 1.1000001).verdict, regressed);
}

TEST(StoredRule, ARateRegressesWhenItFalls) {
  EXPECT_EQ(judged(rate, 100, 80).verdict, regressed);
  EXPECT_EQ(judged(rate, 100, 120).verdict, improved);
}

TEST(StoredRule, AnExactCountFailsEitherWay) {
  EXPECT_EQ(judged(checks, 3, 3).verdict, ok);
  EXPECT_EQ(judged(checks, 3, 4, {5, 5}).verdict, changed);
  EXPECT_EQ(judged(checks, 4e15, 4e15 + 1).verdict, changed);
  EXPECT_EQ(judged(checks, 3, 0).verdict, changed);
  EXPECT_THAT(explanation(against(one(checks, 0), one(checks, 3))), HasSubstr("on purpose"));
}

TEST(StoredRule, WhatIsAbsentOrOnlyReportedNeverFails) {
  EXPECT_EQ(judged(checks, 3, std::nullopt).verdict, unjudged);
  EXPECT_EQ(judged(checks, std::nullopt, 3).verdict, new_figure);
  EXPECT_EQ(judged(checks, 3, 9, {.report_only = true}).verdict, unjudged);
  EXPECT_EQ(judged({"words", "", Better::unknown}, 3, 9).verdict, unjudged);
}

TEST(StoredRule, ABaselineOfZeroIsExplained) {
  EXPECT_EQ(judged(peak, 0, 0).verdict, ok);
  EXPECT_EQ(judged(peak, 0, 5).verdict, regressed);
  EXPECT_THAT(explanation(judged(peak, 0, 5)), HasSubstr("the old value is 0"));
  EXPECT_EQ(judged(time_ms, 0, 0.01).verdict, unjudged);
  EXPECT_EQ(judged(time_ms, 0, 0.01, {0.1, 0.1}).verdict, ok);
  EXPECT_EQ(judged(time_ms, 0, 5, {0.1, 0.1}).verdict, regressed);
}

TEST(StoredRule, AnUnsettledFigureNeedsAllSamplesOnOneSide) {
  const auto verdict = [](double value, std::vector<double> samples) {
    Figure figure{{.metric = time_ms, .value = value, .samples = std::move(samples)}};
    figure.settled = false;
    figure.baseline = 10;
    judge(figure);
    return figure.verdict;
  };
  EXPECT_EQ(verdict(15, {12, 15, 30}), regressed);
  EXPECT_EQ(verdict(15, {10, 15, 30}), unjudged);
  EXPECT_EQ(verdict(10, {5, 10, 11}), ok);
  EXPECT_EQ(verdict(10, {5, 10, 12}), unjudged);
  EXPECT_EQ(verdict(15, {}), unjudged);
}

TEST(StoredRule, AnErrorIsLeftAlone) {
  Results now = one(time_ms, 1, {"here"});
  now.figures[0].set_error("crashed");
  const Figure figure = against(now, one(time_ms, 1, {"there"}));
  EXPECT_EQ(figure.verdict, error);
  EXPECT_EQ(figure.note, "crashed");
}

TEST(StoredRule, JudgingAgainWithdrawsOnlyItsOwnReason) {
  Figure figure = against(one(time_ms, 20), one(time_ms, 10));
  figure.add_note("measured twice");
  figure.value = 10;
  judge(figure);
  EXPECT_EQ(figure.verdict, ok);
  EXPECT_EQ(explanation(figure), "measured twice");
}

TEST(StoredRule, UnitsAreConvertedOrRefused) {
  const Figure figure = against(one({"t", "\u00B5s"}, 1.1), one({"t", "ns"}, 990));
  EXPECT_NEAR(figure.change().value_or(0), 0.111, 0.001);
  EXPECT_EQ(figure.verdict, regressed);
  const Figure unlike = against(one({"t", "ms"}, 1), one({"t", "KiB"}, 1));
  EXPECT_EQ(unlike.verdict, unjudged);
  EXPECT_THAT(explanation(unlike), AllOf(HasSubstr("KiB"), HasSubstr("ms")));
}

TEST(StoredRule, AnotherMachineLeavesCountsAndMemoryJudged) {
  const auto figure = [](const Metric& metric) {
    return against(one(metric, 20, {"here"}), one(metric, 10, {"there"}));
  };
  for (const Metric& metric : {time_ms, rate, instructions}) {
    EXPECT_EQ(figure(metric).verdict, unjudged);
    EXPECT_THAT(explanation(figure(metric)), AllOf(HasSubstr("(here)"), HasSubstr("(there)")));
  }
  EXPECT_EQ(figure(peak).verdict, regressed);
  EXPECT_EQ(figure(checks).verdict, changed);
}

TEST(StoredRule, AnotherConfigurationLeavesOnlyCountsJudged) {
  const auto figure = [](const Metric& metric, const char* config) {
    return against(one(metric, 20, {"m", config}), one(metric, 10, {"m", "Release"}));
  };
  EXPECT_EQ(figure(peak, "Debug").verdict, unjudged);
  EXPECT_THAT(explanation(figure(peak, "Debug")), AllOf(HasSubstr("Debug"), HasSubstr("Release")));
  EXPECT_EQ(figure(checks, "Debug").verdict, changed);
  EXPECT_EQ(figure(peak, "release").verdict, regressed);
  EXPECT_EQ(figure(peak, "").verdict, regressed);
}

TEST(StoredRule, AnotherCompilerIsJudgedAndMentioned) {
  const Figure figure =
      against(one(time_ms, 20, {"m", "c", "Clang 14"}), one(time_ms, 10, {"m", "c", "GNU 12"}));
  EXPECT_EQ(figure.verdict, regressed);
  EXPECT_THAT(explanation(figure), AllOf(HasSubstr("Clang 14"), HasSubstr("GNU 12")));
}

Figure on_host(const Metric& metric, double value, double memory_ms) {
  return against(one(metric, value, {.yardstick = {{"compute", 10}, {"memory", memory_ms}}}),
                 one(metric, 100, {.yardstick = {{"compute", 10}, {"memory", 10}}}));
}

TEST(Yardstick, LeavesUnjudgedWhatTheHostExplainsAndGivesBothFactors) {
  const Figure figure = on_host(time_ms, 280, 30);
  EXPECT_EQ(figure.verdict, unjudged);
  EXPECT_EQ(figure.value, 280);
  EXPECT_EQ(figure.baseline, 100);
  EXPECT_THAT(explanation(figure),
              AllOf(HasSubstr("2.80 times"), HasSubstr("3.00 times"), HasSubstr("memory")));
  EXPECT_FALSE(figure.has(Why::worse_than_baseline));
  EXPECT_EQ(on_host(rate, 40, 30).verdict, unjudged);
}

TEST(Yardstick, ExcusesNothingElse) {
  EXPECT_EQ(on_host(time_ms, 400, 30).verdict, regressed);
  EXPECT_EQ(on_host(rate, 20, 30).verdict, regressed);
  EXPECT_EQ(on_host(time_ms, 120, 13).verdict, regressed);
  EXPECT_EQ(on_host(peak, 200, 30).verdict, regressed);
  EXPECT_EQ(on_host(instructions, 200, 30).verdict, regressed);
  EXPECT_EQ(on_host(time_ms, 100, 30).verdict, ok);
  EXPECT_EQ(on_host(time_ms, 200, 3).verdict, regressed);
}

TEST(StoredRule, CountingMethodsAreNeverCompared) {
  const Figure figure =
      against(one({"instructions", "", Better::lower, "perf"}, 20), one(instructions, 10));
  EXPECT_EQ(figure.verdict, unjudged);
  EXPECT_EQ(figure.baseline, std::nullopt);
  EXPECT_THAT(explanation(figure), AllOf(HasSubstr("perf"), HasSubstr("valgrind")));
}

TEST(StoredRule, LetterCaseOnlyDecidesBetweenSeveralMetrics) {
  Results baseline = one({"N"}, 1);
  EXPECT_EQ(against(one({"n"}, 5), baseline).baseline, 1);
  baseline.append(one({"n"}, 2));
  EXPECT_EQ(against(one({"n"}, 5), baseline).baseline, 2);
  EXPECT_EQ(against(one({"N"}, 5), baseline).baseline, 1);
}

TEST(StoredRule, OnlyExpectedFiguresAreGone) {
  Results baseline = one(time_ms, 1);
  baseline.append(one(checks, 2));
  baseline.append(one(peak, 3));
  const auto figures = gone_figures(one(time_ms, 1), baseline,
                                    [](const Figure& stored) { return stored.metric != peak; });
  ASSERT_EQ(figures.size(), 1);
  EXPECT_EQ(figures[0].name(), "a/checks");
  EXPECT_EQ(figures[0].verdict, gone);
  EXPECT_EQ(figures[0].baseline, 2);
  EXPECT_EQ(figures[0].value, std::nullopt);
}

/// A time that has doubled, when only so many trials can be had. A try takes three.
Figure doubled_within(int trials) {
  const Source source;
  const auto observe = [&]() -> Observation {
    if (trials-- == 0) throw OutOfTrials{{Why::over_budget}};
    return {one(time_ms, 20).figures};
  };
  const auto by_baseline = [](std::vector<Figure>& figures) {
    figures[0] = judged(time_ms, 10, figures[0].value);
  };
  return decide(observe, SoloRule(source, 3, by_baseline)).at(0);
}

TEST(StoredRule, ARedStandsWhenItsRetryIsCutShort) {
  EXPECT_THROW(doubled_within(2), OutOfTrials);
  EXPECT_EQ(doubled_within(3).verdict, regressed);
  EXPECT_EQ(doubled_within(4).verdict, regressed);
}

RC_GTEST_PROP(StoredRule, ASlowerFigureNeverGetsABetterVerdict, ()) {
  const auto draw = [](int from, int to) { return *rc::gen::inRange(from, to) / 1000.0; };
  const Limits limits{draw(0, 500), draw(0, 2000)};
  const double baseline = draw(1, 20000);
  const double low = draw(0, 20000);
  const double high = low + draw(0, 20000);
  const auto rank = [&](const Metric& metric, double value) {
    const Verdict verdict = judged(metric, baseline, value, limits).verdict;
    return int{verdict == regressed} - int{verdict == improved};
  };
  RC_ASSERT(rank(time_ms, high) >= rank(time_ms, low));
  RC_ASSERT(rank(rate, high) <= rank(rate, low));
}

}  // namespace
}  // namespace benchgate::judge
