#include "run/comparison.h"

#include "expect_error.h"
#include "judge/solo_rule.h"
#include "judge/verdict.h"
#include "measure/fake_executor.h"
#include "measure/plan.h"
#include "measure/sources.h"

namespace benchgate::run {
namespace {

std::vector<Figure> measured(const Source& source, FakeExecutor& executor) {
  return measure_alone(source, measure::sampler_for(source, executor));
}

FakeExecutor loop_of(double start_up, double each) {
  return FakeExecutor(
      [=](const auto& words, bool) { return busy_for(start_up + each * std::stod(words[1])); });
}

/// Takes these times in turn, and then the last one for ever.
FakeExecutor times_of(const std::vector<double>& times) {
  return FakeExecutor([times, next = std::size_t{0}](const auto&, bool) mutable {
    return busy_for(times[std::min(next++, times.size() - 1)]);
  });
}

Source settling(double max_stddev) {
  Source source = timed({"p"});
  source.sampling.warmup = 0;
  source.defaults.max_stddev = max_stddev;
  return source;
}

TEST(Slope, CancelsStartUpAndPredictsN) {
  for (const double each : {1e-6, 1e-3, 0.7, 30.0}) {
    FakeExecutor executor = loop_of(5, each);
    const Figure figure = measured(timed({"p", "{reps}"}), executor)[0];
    EXPECT_NEAR(*figure.value, each, each * 1e-9);
    EXPECT_EQ(figure.samples.size(), 5);
    EXPECT_EQ(figure.limits.min_delta, 0);
    EXPECT_GE((std::stod(executor.runs.back()[1]) - 1) * each, 400);
    EXPECT_LT(executor.clock.count(), 5 * 400 * 1.4);
  }
}

TEST(Slope, OfAProgramThatIgnoresNIsAnError) {
  FakeExecutor executor = loop_of(5, 0);
  EXPECT_ERROR(measured(timed({"p", "{reps}"}), executor), "doesn't grow with {reps}");
}

TEST(Slope, OneStallDoesNotPassForGrowth) {
  FakeExecutor executor = times_of({5, 5, 90, 5});
  Source source = timed({"p", "{reps}"});
  source.sampling.min_time = Milliseconds(20);
  EXPECT_ERROR(measured(source, executor), "doesn't grow with {reps}");
}

TEST(Slope, StopsAtMaxRepsWhereTheGrowthIsPlain) {
  FakeExecutor executor = loop_of(5, 1);
  Source source = timed({"p", "{reps}"});
  source.sampling.max_reps = 50;
  EXPECT_DOUBLE_EQ(*measured(source, executor)[0].value, 1);
  EXPECT_EQ(executor.runs.back()[1], "50");
}

TEST(Slope, NeverAppliesToPeakMemory) {
  FakeExecutor executor([](const auto& words, bool) {
    os::Outcome outcome = busy_for(std::stod(words[1]));
    outcome.peak_kib = 1000 + std::stod(words[1]);
    return outcome;
  });
  Source source = timed({"p", "{reps}"});
  source.kind = Measured{{"wall", "peak_memory"}};
  EXPECT_EQ(measured(source, executor)[1].value, 1001);
}

TEST(Slope, IsNeverJudgedByTheTimeOfAWholeRun) {
  FakeExecutor executor = loop_of(5, 1);
  const Results whole = {.figures = measured(timed({"p", "1"}), executor)};
  Results slope = {.figures = measured(timed({"p", "{reps}"}), executor)};
  judge::judge_against(slope, whole);
  EXPECT_EQ(slope.figures[0].verdict, Verdict::unjudged);
}

TEST(Reported, CounterInMicrosecondsIsKeptInMilliseconds) {
  Figure figure = {{.metric = {"latency", "", Better::unknown}, .value = 1500}};
  figure = Source{.kind = SelfReported(), .defaults = {.unit = "us"}}.described({figure})[0];
  EXPECT_DOUBLE_EQ(*figure.value, 1.5);
  EXPECT_EQ(figure.metric, (Metric{"latency", "ms", Better::lower}));
}

TEST(WholeRuns, GiveTheMedianAfterOneWarmUp) {
  FakeExecutor executor = times_of({99, 5, 1, 4, 2, 30});
  const Figure figure = measured(timed({"p"}), executor)[0];
  EXPECT_EQ(figure.value, 4);
  EXPECT_EQ(figure.limits.min_delta, 0.1);
}

TEST(WholeRuns, FailWhenAnyTrialDoes) {
  FakeExecutor executor([run = 0](const auto&, bool) mutable {
    return ++run == 4 ? os::Outcome{.code = 3, .stderr_tail = "boom"} : busy_for(1);
  });
  EXPECT_ERROR(measured(timed({"p"}), executor), "`p` exited with status 3\nits last words:\nboom");
}

TEST(Rounds, DropOutliersOnlyFromTheSecond) {
  FakeExecutor executor = times_of({100, 101, 99, 100.5, 160, 100, 101, 99, 100.2, 99.7});
  const Figure figure = measured(settling(0.02), executor)[0];
  EXPECT_EQ(executor.runs.size(), 10);
  EXPECT_EQ(figure.outliers_dropped, 1);
  EXPECT_TRUE(figure.settled);
}

TEST(Rounds, DropNoneWhenTheMadIsZeroAndStopAtMaxRounds) {
  FakeExecutor executor = times_of({100, 300, 100});
  const Figure figure = measured(settling(0.02), executor)[0];
  EXPECT_EQ(executor.runs.size(), 25);
  EXPECT_EQ(figure.outliers_dropped, 0);
  EXPECT_FALSE(figure.settled);
}

TEST(Retries, StartAfreshAndKeepTheBestValue) {
  FakeExecutor executor = times_of({30, 40, 20, 99});
  Source source = timed({"p"});
  source.sampling = {.trials = 1, .warmup = 0, .retries = 2};
  const auto against_ten = [](std::vector<Figure>& figures) {
    figures[0].baseline = 10;
    judge::judge(figures[0]);
  };
  const Figure figure =
      measure_alone(source, measure::sampler_for(source, executor), against_ten)[0];
  EXPECT_EQ(figure.samples, std::vector{20.0});
  EXPECT_EQ(executor.runs.size(), 3);
}

TEST(Measures, OfOneInstrumentShareTheirRuns) {
  const auto sources =
      measure::by_instrument({{.kind = Measured{{"instructions", "cpu", "wall", "cpu"}}}});
  ASSERT_EQ(sources.size(), 2);
  EXPECT_THAT(sources[0].as<Measured>()->measures, testing::ElementsAre("cpu", "wall"));
  EXPECT_THAT(sources[1].as<Measured>()->measures, testing::ElementsAre("instructions"));
  EXPECT_ERROR(measure::by_instrument({{.kind = Measured{{"heat"}}}}),
               "'heat' is not one of wall, cpu");
}

TEST(Verify, ReadsOutputOfAnyLength) {
  FakeExecutor executor([](const auto&, bool) { return printing("7"); });
  Source source = timed({"p"});
  source.verify = "7";
  EXPECT_EQ(measured(source, executor)[0].value, 1);
}

TEST(Verify, NamesItsLimitWhenALongMatchMayHaveBeenMissed) {
  FakeExecutor executor(
      [](const auto&, bool) { return printing('a' + std::string(2'000'000, 'x')); });
  Source source = timed({"p"});
  source.verify = "ax*b";
  EXPECT_ERROR(measured(source, executor), "limit of 512 KiB");
}

}  // namespace
}  // namespace benchgate::run
