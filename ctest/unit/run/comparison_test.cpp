#include "run/comparison.h"

#include <set>

#include "expect_error.h"
#include "report/reasons.h"
#include "run/fake_executor.h"

namespace benchgate::run {
namespace {

Figure compared(FakeExecutor executor, const judge::Terms& rules = {}) {
  return compare_sources(timed({"old"}), timed({"new"}), rules, executor)[0];
}

void expect_outcome(const Figure& figure, Verdict verdict, const std::string& method) {
  EXPECT_EQ(to_string(figure.verdict), to_string(verdict)) << report::explanation(figure);
  EXPECT_EQ(figure.paired.value().method, method);
}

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

TEST(AutoPairing, SeesANewSleep) {
  const Side sleeper = [](bool) {
    os::Outcome outcome = busy_for(50);
    outcome.wall += Milliseconds(20);
    outcome.activity.idle = 28;
    return outcome;
  };
  expect_outcome(compared(versions(steady(50), sleeper)), Verdict::regressed, "alternate");
}

TEST(AutoPairing, SeesAWaitTooShortToSample) {
  const Side waiter = [](bool) {
    os::Outcome outcome = busy_for(50);
    outcome.waits = 2;
    return outcome;
  };
  expect_outcome(compared(versions(steady(50), waiter)), Verdict::ok, "alternate");
}

TEST(AutoPairing, IsNotPutOffByOneRunThatWasReapedEarly) {
  const Side reaped_early_once = [run = 0](bool) mutable {
    os::Outcome outcome = busy_for(50);
    if (run++ == 0) outcome.waits = 0;
    return outcome;
  };
  expect_outcome(compared(versions(reaped_early_once, steady(50))), Verdict::ok, "shared-core");
}

TEST(AutoPairing, IsNotPutOffByOneLuckyRunAlone) {
  const Side lucky_once = [run = 0](bool) mutable { return busy_for(run++ == 0 ? 35 : 50); };
  expect_outcome(compared(versions(lucky_once, steady(50))), Verdict::ok, "shared-core");
}

TEST(AutoPairing, SeesLostParallelism) {
  const Side two_threads = [](bool) {
    os::Outcome outcome = busy_for(100);
    outcome.wall /= 2;
    outcome.activity.parallel = 95;
    return outcome;
  };
  expect_outcome(compared(versions(two_threads, steady(100))), Verdict::regressed, "alternate");
}

TEST(AutoPairing, SeesAWorkingSetThatOutgrewTheCache) {
  const Side fits_alone = [](bool together) { return busy_for(together ? 80 : 50); };
  expect_outcome(compared(versions(fits_alone, steady(80))), Verdict::regressed, "alternate");

  const Side larger = [](bool together) {
    os::Outcome outcome = busy_for(together ? 55 : 58);
    outcome.page_faults = 900;
    return outcome;
  };
  const Side smaller = [](bool together) { return busy_for(together ? 55 : 50); };
  expect_outcome(compared(versions(smaller, larger)), Verdict::regressed, "alternate");
}

TEST(AutoPairing, UnderCachePressureTakesARedFromASharedCoreButNoGreen) {
  const auto erratic = [](double scale) -> Side {
    return [scale, run = 0](bool together) mutable {
      return busy_for(scale * (together ? 200 : 50 + 7 * (run++ % 4)));
    };
  };
  expect_outcome(compared(versions(erratic(1), erratic(1.15))), Verdict::regressed, "shared-core");
  expect_outcome(compared(versions(erratic(1), erratic(1))), Verdict::ok, "alternate");
}

TEST(AutoPairing, UnderCachePressureStaysOnTheSharedCoreWhileItLeansRed) {
  const auto alone = [](int run) { return busy_for(50 + 7 * (run % 4)); };
  const Side reference = [&, run = 0](bool together) mutable {
    return together ? busy_for(200) : alone(run++);
  };
  const Side mostly_slower = [&, run = 0](bool together) mutable {
    ++run;
    return together ? busy_for(run % 4 == 0 ? 200 : 230) : alone(run);
  };
  FakeExecutor executor = versions(reference, mostly_slower);
  const Source candidate = timed({"new"});
  const Figure figure = compare_sources(timed({"old"}), candidate, {}, executor)[0];
  expect_outcome(figure, Verdict::regressed, "shared-core");
  EXPECT_GT(executor.clock, candidate.sampling.max_time / 2);
}

TEST(AutoPairing, TakesNoRedFromASharedCoreThatOnlyOneVersionSuffersOn) {
  const auto erratic = [](double together_ms) -> Side {
    return [together_ms, run = 0](bool together) mutable {
      return busy_for(together ? together_ms : 50 + 7 * (run++ % 4));
    };
  };
  expect_outcome(compared(versions(erratic(80), erratic(200))), Verdict::ok, "alternate");
}

TEST(AutoPairing, AlternatesCopiesThatCollide) {
  const Side needs_port = [](bool together) {
    return together ? os::Outcome{.code = 1} : busy_for(50);
  };
  expect_outcome(compared(versions(steady(50), needs_port)), Verdict::ok, "alternate");

  const Side finds_work_done = [](bool together) { return busy_for(together ? 10 : 80); };
  expect_outcome(compared(versions(steady(50), finds_work_done)), Verdict::regressed, "alternate");
}

/// Exits with a failure in the runs, counted from 1, for which `fails` holds.
Side failing_in(const std::function<bool(int run, bool together)>& fails,
                double milliseconds = 50) {
  return [=, run = 0](bool together) mutable {
    return fails(++run, together) ? os::Outcome{.code = 7} : busy_for(milliseconds);
  };
}

TEST(AutoPairing, TakesNoCrashForAClash) {
  for (int first = 0; first < 9; ++first) {
    const Side crashes = failing_in([=](int run, bool) { return run % 9 == first; }, 30);
    EXPECT_ERROR(compared(versions(steady(30), crashes)), "`new` exited with status 7");
  }
  EXPECT_ERROR(compared(versions(steady(50), failing_in([](int run, bool) { return run == 8; }))),
               "`new` exited");
}

TEST(AutoPairing, ForgetsNoCrashWhenTheReferenceCrashesTooOrTimeIsShort) {
  for (int seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    bool crashed = false;
    FakeExecutor executor =
        versions(failing_in([&](int, bool) { return seed % 2 == 0 && random() % 10 == 0; }),
                 failing_in([&](int, bool) { return random() % 10 == 0 && (crashed = true); }));
    Source candidate = timed({"new"});
    if (seed % 2 == 1) candidate.sampling.max_time = Milliseconds(10);
    try {
      const Figure figure = compare_sources(timed({"old"}), candidate, {}, executor)[0];
      EXPECT_FALSE(crashed) << seed << report::explanation(figure);
    } catch (const ReferenceFailed&) {
      EXPECT_FALSE(crashed) << seed;
    } catch (const Error&) {
      EXPECT_TRUE(crashed) << seed;
    }
  }
}

TEST(AutoPairing, AlternatesCopiesThatCollideOnlyNowAndThen) {
  const Side short_lock =
      failing_in([](int run, bool together) { return together && run % 4 == 0; });
  for (const Figure& figure :
       {compared(versions(steady(50), short_lock)), compared(versions(short_lock, steady(50)))}) {
    expect_outcome(figure, Verdict::ok, "alternate");
    EXPECT_TRUE(figure.samples.size() == 7 && !figure.has(Why::reference_lost_runs));
  }
}

TEST(AutoPairing, GoesOnWithTheSameTestAfterALateClash) {
  FakeExecutor executor = versions(
      steady(50), failing_in([](int run, bool together) { return together && run > 7; }, 60));
  const Figure figure = compare_sources(timed({"old"}), timed({"new"}), {}, executor)[0];
  expect_outcome(figure, Verdict::regressed, "alternate");
  EXPECT_TRUE(figure.has(Why::copies_clash));
  // A probe, the clash and its three repeats, and eight pairs in all.
  EXPECT_EQ(executor.runs.size(), 2 * (1 + 4 + 8));
}

TEST(AutoPairing, GivesAPairThatFailedItsProbationNoVote) {
  const Side slow_on_probation = [run = 0](bool) mutable { return busy_for(++run == 2 ? 60 : 50); };
  EXPECT_EQ(compared(versions(steady(50), slow_on_probation)).samples, std::vector(7, 50.0));
}

TEST(AutoPairing, PassesAClearCaseInSixteenRuns) {
  FakeExecutor executor = versions(steady(50), steady(50));
  const Figure figure = compare_sources(timed({"old"}), timed({"new"}), {}, executor)[0];
  expect_outcome(figure, Verdict::ok, "shared-core");
  EXPECT_EQ(executor.runs.size(), 16);
}

TEST(AutoPairing, KeepsTheProbationOfASlowProgramShort) {
  const Side disturbed = [](bool together) { return busy_for(together ? 5'000 : 3'000); };
  FakeExecutor executor = versions(disturbed, disturbed);
  const Figure figure = compare_sources(timed({"old"}), timed({"new"}), {}, executor)[0];
  expect_outcome(figure, Verdict::ok, "alternate");
  EXPECT_EQ(executor.runs.size(), 2 * (1 + 1 + 7));
}

TEST(AutoPairing, RunsBothOrdersWhateverThePairsOwnTime) {
  const Side once_very_short = [run = 0](bool) mutable { return busy_for(++run == 7 ? 5 : 50); };
  const Figure figure = compared(versions(once_very_short, steady(50)));
  EXPECT_EQ(std::ranges::min(figure.baseline_samples), 5);
}

TEST(AutoPairing, DoesWithoutWhatTheSystemLacks) {
  for (const os::Capabilities can :
       {os::Capabilities{.pin_to_core = true}, {.watch_threads = true}}) {
    FakeExecutor executor = versions(steady(50), steady(60));
    executor.can = can;
    const Figure figure = compared(executor);
    expect_outcome(figure, Verdict::regressed, "alternate");
    EXPECT_TRUE(figure.has(Why::cannot_share));
  }
}

TEST(Pairing, TakesWholeRunsWhereCpuTimeMovesInTicks) {
  const auto in_ticks = [](double milliseconds) -> Side {
    return [=](bool) {
      os::Outcome outcome = busy_for(milliseconds);
      outcome.cpu = Milliseconds(20);
      outcome.cpu_in_ticks = true;
      return outcome;
    };
  };
  for (const Pairing pairing : {Pairing::automatic, Pairing::shared_core}) {
    FakeExecutor executor = versions(in_ticks(20), in_ticks(26));
    Source candidate = timed({"new"});
    candidate.sampling.pairing = pairing;
    const Figure figure = compare_sources(timed({"old"}), candidate, {}, executor)[0];
    expect_outcome(figure, Verdict::regressed, "alternate");
    EXPECT_TRUE(figure.has(Why::coarse_cpu_clock));
  }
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

TEST(Trailers, NameARowTooButWithAMinusLoosenNoTime) {
  const judge::Terms by_row = {.acceptances = {{{"b", 0.3}}}};
  EXPECT_EQ(compared(versions(steady(50), steady(60)), by_row).verdict, Verdict::accepted);
  const judge::Terms for_rates = {.acceptances = {{{"*", -0.3}}}};
  EXPECT_EQ(compared(versions(steady(50), steady(60)), for_rates).verdict, Verdict::regressed);
}

}  // namespace
}  // namespace benchgate::run
