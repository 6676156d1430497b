#include "expect_error.h"
#include "measure/compared.h"

namespace benchgate::run {
namespace {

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

}  // namespace
}  // namespace benchgate::run
