#include "run/comparison.h"

#include <set>

#include "expect_error.h"
#include "measure/compared.h"

namespace benchgate::run {
namespace {

TEST(Pairs, EndAClearCaseInSevenOrEightOnASharedCore) {
  for (const auto& [time, verdict] :
       {std::pair(50.0, Verdict::ok), {60.0, Verdict::regressed}, {40.0, Verdict::improved}}) {
    const Figure figure = compared(versions(steady(50), steady(time)));
    expect_outcome(figure, verdict, "shared-core");
    EXPECT_EQ(figure.paired->pairs, figure.failed() ? 8 : 7);
  }
}

TEST(Pairs, ShareTheErrorRateOnTheRedSideOnly) {
  const judge::Terms large_suite = {judge::ErrorBudget().split(2000)};
  EXPECT_EQ(compared(versions(steady(50), steady(50)), large_suite).paired->pairs, 7);
  EXPECT_EQ(compared(versions(steady(50), steady(60)), large_suite).paired->pairs, 20);
}

TEST(Pairs, AreNeverTooFewToDecide) {
  expect_outcome(compared(versions(steady(20'000), steady(30'000))), Verdict::regressed,
                 "shared-core");
}

/// Against 50 ms, with these times in turn.
Figure wavering(std::vector<double> times) {
  return compared(versions(steady(50), [times = std::move(times), run = 0U](bool) mutable {
    return busy_for(times[run++ % times.size()]);
  }));
}

TEST(Pairs, LeaveACaseOnTheLimitUnjudgedWithItsInterval) {
  const Figure figure = wavering({54.5, 55.5, 54.99});
  EXPECT_EQ(figure.verdict, Verdict::unjudged);
  EXPECT_LT(figure.paired->low.value(), 0.1);
  EXPECT_GT(figure.paired->high.value(), 0.1);
}

TEST(Pairs, TurnRedWhenTimeRunsOutOverHalfTheLimitAndEstimatedBeyondIt) {
  const Figure figure = wavering({54.5, 55.5, 55.01});
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_GT(figure.paired->low.value(), 0.05);
  EXPECT_LT(figure.paired->low.value(), 0.1);
  EXPECT_THAT(report::explanation(figure), testing::HasSubstr("over half the limit"));
  EXPECT_EQ(wavering({20, 90, 55.01}).verdict, Verdict::unjudged);
}

TEST(Pairs, GoOnPastMaxTimeWhileMostAreTooSlow) {
  const Side disturbed_once = [run = 0](bool) mutable {
    return busy_for(++run == 6 ? 60'000 : 5'000);
  };
  const Figure figure = compared(versions(disturbed_once, steady(50'000)));
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_GT(figure.paired->pairs, 8);

  const Side two_in_three = [run = 0](bool) mutable {
    return busy_for(++run % 3 == 0 ? 4'700 : 5'600);
  };
  FakeExecutor executor = versions(steady(5'000), two_in_three);
  Source candidate = timed({"new"});
  candidate.sampling.pairing = Pairing::alternate;
  const Figure undecided = compare_sources(timed({"old"}), candidate, {}, executor)[0];
  EXPECT_TRUE(undecided.has(Why::out_of_time));
  EXPECT_EQ(undecided.paired->pairs, 24);
}

TEST(Pairs, OutliveOneFailureOfTheReferenceAndNameIt) {
  for (int bad_run = 1; bad_run <= 9; ++bad_run) {
    const Figure figure =
        compared(versions(failing_in([=](int run, bool) { return run == bad_run; }), steady(60)));
    EXPECT_EQ(figure.verdict, Verdict::regressed) << bad_run;
    EXPECT_THAT(report::explanation(figure), testing::HasSubstr("`old` exited with status 7"));
  }
}

TEST(Pairs, StayUnjudgedWhenTheReferenceDiesBeforeTheyDecide) {
  const Figure figure =
      compared(versions(failing_in([](int run, bool) { return run > 6; }), steady(60)));
  EXPECT_EQ(figure.verdict, Verdict::unjudged);
  EXPECT_TRUE(figure.has(Why::reference_failed) && !figure.has(Why::out_of_time));
  EXPECT_EQ(figure.paired->pairs, 5);
}

TEST(Pairs, SayThatTheyIgnoreTheLeast) {
  FakeExecutor executor = versions(steady(50), steady(50));
  Source candidate = timed({"new"});
  candidate.defaults.statistic = Statistic::min;
  const Figure figure = compare_sources(timed({"old"}), candidate, {}, executor)[0];
  EXPECT_TRUE(report::needs_explanation(figure));
  EXPECT_THAT(report::explanation(figure), testing::HasSubstr("STATISTIC min"));
}

TEST(Pairs, TellWhichSideFailed) {
  const Side broken = [](bool) { return os::Outcome{.code = 1}; };
  EXPECT_THROW(compared(versions(broken, steady(50))), ReferenceFailed);
  EXPECT_ERROR(compared(versions(steady(50), broken)), "`new` exited");
}

TEST(Pairs, OfSlopesShareOneN) {
  FakeExecutor executor([](const auto& words, bool) {
    return busy_for(5 + std::stod(words[1]) * (words[0] == "old" ? 0.01 : 0.013));
  });
  const Figure figure =
      compare_sources(timed({"old", "{reps}"}), timed({"new", "{reps}"}), {}, executor)[0];
  EXPECT_NEAR(figure.paired->estimate, 0.3, 1e-9);
  std::set<std::string> counts;
  for (auto run = executor.runs.end() - 16; run != executor.runs.end(); ++run) {
    counts.insert((*run)[1]);
  }
  EXPECT_EQ(counts.size(), 2);
}

TEST(Trailers, AcceptASlowdownUpToTheirSize) {
  std::vector<std::string> complaints;
  const judge::Terms rules = {
      .acceptances = judge::parse_acceptances(
          "Fix\n\nbenchgate-accept: b/* +30 % safer\nBenchgate-Accept: b/* 9", complaints)};
  EXPECT_EQ(complaints.size(), 1);
  EXPECT_EQ(compared(versions(steady(50), steady(50)), rules).verdict, Verdict::ok);
  EXPECT_EQ(report::explanation(compared(versions(steady(50), steady(60)), rules)),
            "accepted up to +30.0%: safer");
  const Figure beyond = compared(versions(steady(50), steady(75)), rules);
  EXPECT_EQ(beyond.verdict, Verdict::regressed);
  EXPECT_THAT(report::explanation(beyond),
              testing::HasSubstr("Benchgate-Accept: b/time_ms +53% <reason>"));
}

TEST(Trailers, NameTheOneThatAllowsTheChange) {
  const judge::Terms two = {
      .acceptances = {{{"b", 0.15, true, "first"}, {"b", 0.4, true, "then"}}}};
  EXPECT_EQ(report::explanation(compared(versions(steady(50), steady(65)), two)),
            "accepted up to +40.0%: then");
}

TEST(Trailers, AcceptARiseFromZero) {
  FakeExecutor executor([](const auto& words, bool) {
    return printing(fmt::format("BenchmarkA 10 5 ns/op {} allocs/op\n", words[0] == "new" ? 2 : 0));
  });
  const judge::Terms by_amount = {.acceptances = {{{"*", 2, false, "a cache"}}}};
  EXPECT_EQ(
      compare_sources(go_benchmark("old"), go_benchmark("new"), by_amount, executor).at(1).verdict,
      Verdict::accepted);
}

TEST(Trailers, NameARowTooButWithAMinusLoosenNoTime) {
  const judge::Terms by_row = {.acceptances = {{{"b", 0.3}}}};
  EXPECT_EQ(compared(versions(steady(50), steady(60)), by_row).verdict, Verdict::accepted);
  const judge::Terms for_rates = {.acceptances = {{{"*", -0.3}}}};
  EXPECT_EQ(compared(versions(steady(50), steady(60)), for_rates).verdict, Verdict::regressed);
}

}  // namespace
}  // namespace benchgate::run
