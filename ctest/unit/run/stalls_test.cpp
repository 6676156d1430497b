// Programs that are slow only now and then.
#include <gmock/gmock.h>

#include "measure/fake_executor.h"
#include "report/reasons.h"
#include "report/wording.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

/// In one run of four, at random, the programs named in `stalling` take five times as long.
Figure with_stalls(const std::string& stalling, std::optional<Statistic> statistic, unsigned seed) {
  std::mt19937 random(seed);
  FakeExecutor executor([&](const auto& words, bool) {
    const bool stalls = stalling.find(words[0]) != std::string::npos && random() % 4 == 0;
    return busy_for((stalls ? 250 : 50) * std::normal_distribution(1.0, 0.005)(random));
  });
  Source candidate = timed({"new"});
  candidate.defaults = {.statistic = statistic, .tolerances = {{0.025}}};
  return compare_sources(timed({"old"}), candidate, {}, executor)[0];
}

int times_in_fifty(const std::string& stalling, Verdict verdict,
                   std::optional<Statistic> statistic = Statistic::mean) {
  int count = 0;
  for (unsigned seed = 0; seed < 50; ++seed) {
    count += with_stalls(stalling, statistic, seed).verdict == verdict ? 1 : 0;
  }
  return count;
}

TEST(Mean, CatchesStallsThatTheMedianPasses) {
  EXPECT_GE(times_in_fifty("new", Verdict::regressed), 48);
  const Figure figure = with_stalls("new", Statistic::mean, 1);
  EXPECT_NEAR(figure.change().value(), *figure.value / *figure.baseline - 1, 1e-12);
  EXPECT_GT(figure.change().value(), 0.5);
}

TEST(Mean, IsNotRedForStallsOnBothSidesOrOnlyInTheReference) {
  EXPECT_LE(times_in_fifty("old new", Verdict::regressed), 1);
  EXPECT_EQ(times_in_fifty("old", Verdict::regressed), 0);
  EXPECT_EQ(times_in_fifty("", Verdict::ok), 50);
  EXPECT_THAT(report::explanation(with_stalls("", Statistic::mean, 1)),
              testing::HasSubstr("rarer than one run in 4"));
}

Figure stalling_every_fourth(const std::string& stalling, std::optional<Statistic> statistic = {},
                             double usual_ms = 50) {
  FakeExecutor executor([&, runs = std::map<std::string, int>()](const auto& words, bool) mutable {
    const bool stalls = ++runs[words[0]] % 4 == 0 && stalling.find(words[0]) != std::string::npos;
    return busy_for(stalls ? 5 * usual_ms : usual_ms);
  });
  Source candidate = timed({"new"});
  candidate.defaults.statistic = statistic;
  return compare_sources(timed({"old"}), candidate, {}, executor)[0];
}

TEST(ByDefault, TheMeanDecidesOnceSlowRunsAreLopsided) {
  for (const double usual_ms : {50, 5000}) {
    const Figure figure = stalling_every_fourth("new", {}, usual_ms);
    EXPECT_EQ(figure.verdict, Verdict::regressed) << usual_ms;
    EXPECT_NEAR(figure.change().value(), 1, 0.1);
    EXPECT_THAT(report::explanation(figure), testing::HasSubstr("the mean decides"));
  }
  const Figure cured = stalling_every_fourth("old");
  EXPECT_TRUE(cured.passed() && report::needs_explanation(cured));
  EXPECT_NEAR(cured.change().value(), -0.5, 0.05);
}

TEST(ByDefault, RandomStallsAreRedUnlessTheyMissThePairsOfAPass) {
  // They miss all seven 13 times in 100.
  EXPECT_GE(times_in_fifty("new", Verdict::regressed, {}), 38);
  EXPECT_EQ(times_in_fifty("old new", Verdict::regressed, {}), 0);
  EXPECT_EQ(times_in_fifty("old", Verdict::regressed, {}), 0);
}

TEST(Median, NamesTheSideWithMoreSlowRunsAndPromisesNoBound) {
  for (const auto& [side, words] : {std::pair("new", "the candidate has more slow runs"),
                                    {"old", "the reference has more slow runs"}}) {
    const Figure figure = stalling_every_fourth(side, Statistic::median);
    EXPECT_EQ(figure.verdict, Verdict::ok);
    EXPECT_TRUE(report::needs_explanation(figure));
    EXPECT_THAT(report::explanation(figure), testing::HasSubstr(words));
    EXPECT_EQ(report::change_text(figure), "+0.0%");
  }
  EXPECT_THAT(report::change_text(stalling_every_fourth("old new")), testing::HasSubstr("at most"));
}

TEST(SharedCore, SeesAWaitThatTheSoloRunsMissed) {
  FakeExecutor executor([run = 0](const auto& words, bool) mutable {
    os::Outcome outcome = busy_for(50);
    if (words[0] == "new" && ++run % 4 == 0) {
      outcome.wall += Milliseconds(200);
      outcome.activity.waiting = Milliseconds(200);
      ++outcome.waits;
    }
    return outcome;
  });
  Source candidate = timed({"new"});
  candidate.defaults.statistic = Statistic::mean;
  const Figure figure = compare_sources(timed({"old"}), candidate, {}, executor)[0];
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_TRUE(figure.has(Why::program_waits));
}

TEST(SharedCore, TakesNoDelayByABusyMachineForAWait) {
  const Side delayed = [run = 0](bool together) mutable {
    os::Outcome outcome = busy_for(50);
    if (together && ++run % 2 == 0) {
      outcome.wall += Milliseconds(200);
      ++outcome.waits;
    }
    return outcome;
  };
  const Side never_looked_at = [](bool) {
    os::Outcome outcome = busy_for(50);
    outcome.activity = {};
    return outcome;
  };
  for (const Side& side : {delayed, never_looked_at}) {
    FakeExecutor executor = versions(steady(50), side);
    const Figure figure = compare_sources(timed({"old"}), timed({"new"}), {}, executor)[0];
    EXPECT_EQ(figure.paired.value().method, "shared-core");
    EXPECT_EQ(figure.samples, std::vector(7, 50.0));
  }
}

}  // namespace
}  // namespace benchgate::run
