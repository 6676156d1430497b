#include "measure/comparison.h"

#include <set>

#include "expect_error.h"
#include "measure/fake_executor.h"

namespace benchgate::measure {
namespace {

using Side = std::function<os::Outcome(bool together)>;

Side steady(double milliseconds) {
  return [=](bool) { return busy_for(milliseconds); };
}

FakeExecutor versions(const Side& old_one, const Side& new_one) {
  return FakeExecutor([=](const auto& words, bool together) {
    return (words[0] == "old" ? old_one : new_one)(together);
  });
}

Figure compared(FakeExecutor executor, const PairRules& rules = {}) {
  return compare_sources(timed({"old"}), timed({"new"}), rules, executor)[0];
}

void expect_outcome(const Figure& figure, Verdict verdict, const std::string& method) {
  EXPECT_EQ(to_string(figure.verdict), to_string(verdict)) << figure.note;
  EXPECT_EQ(figure.paired.value().method, method);
}

TEST(Pairs, EndAClearCaseInEightOnASharedCore) {
  for (const auto& [time, verdict] :
       {std::pair(50.0, Verdict::ok), {60.0, Verdict::regressed}, {40.0, Verdict::improved}}) {
    const Figure figure = compared(versions(steady(50), steady(time)));
    expect_outcome(figure, verdict, "shared-core");
    EXPECT_EQ(figure.paired->pairs, 8);
  }
}

TEST(Pairs, ShareTheErrorRateOnTheRedSideOnly) {
  const PairRules large_suite = {.false_red_rate = 0.01 / 2000};
  EXPECT_EQ(compared(versions(steady(50), steady(50)), large_suite).paired->pairs, 8);
  EXPECT_EQ(compared(versions(steady(50), steady(60)), large_suite).paired->pairs, 20);
}

TEST(Pairs, AreNeverTooFewToDecide) {
  expect_outcome(compared(versions(steady(20'000), steady(30'000))), Verdict::regressed,
                 "shared-core");
}

TEST(Pairs, LeaveACaseOnTheLimitUnjudgedWithItsInterval) {
  const Side wavering = [noise = std::mt19937(1)](bool) mutable {
    return busy_for(std::uniform_real_distribution(54.5, 55.5)(noise));
  };
  const Figure figure = compared(versions(steady(50), wavering));
  EXPECT_EQ(figure.verdict, Verdict::unjudged);
  EXPECT_LT(figure.paired->low.value(), 0.1);
  EXPECT_GT(figure.paired->high.value(), 0.1);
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
  const PairRules rules = {
      .acceptances = judge::parse_acceptances(
          "Fix\n\nbenchgate-accept: b/* +30 % safer\nBenchgate-Accept: b/* 9", complaints)};
  EXPECT_EQ(complaints.size(), 1);
  EXPECT_EQ(compared(versions(steady(50), steady(50)), rules).verdict, Verdict::ok);
  EXPECT_EQ(compared(versions(steady(50), steady(60)), rules).note, "accepted up to +30.0%: safer");
  const Figure beyond = compared(versions(steady(50), steady(75)), rules);
  EXPECT_EQ(beyond.verdict, Verdict::regressed);
  EXPECT_THAT(beyond.note, testing::HasSubstr("Benchgate-Accept: b/time_ms +65% <reason>"));
}

TEST(Trailers, NameARowTooButWithAMinusLoosenNoTime) {
  const PairRules by_row = {.acceptances = {{{"b", 0.3}}}};
  EXPECT_EQ(compared(versions(steady(50), steady(60)), by_row).verdict, Verdict::accepted);
  const PairRules for_rates = {.acceptances = {{{"*", -0.3}}}};
  EXPECT_EQ(compared(versions(steady(50), steady(60)), for_rates).verdict, Verdict::regressed);
}

}  // namespace
}  // namespace benchgate::measure
