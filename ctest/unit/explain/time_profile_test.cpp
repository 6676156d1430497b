#include "explain/time_profile.h"

#include <gtest/gtest.h>

#include "model/error.h"

namespace benchgate::explain {
namespace {

using Kind = os::StackSample::Kind;

/// Here an address's file is the name of its function.
std::vector<Frame> named(const std::vector<os::CodeAddress>& stack) {
  std::vector<Frame> frames;
  frames.reserve(stack.size());
  for (const os::CodeAddress& code : stack) {
    frames.push_back({code.file, {}, code.file.starts_with("app::")});
  }
  return frames;
}

os::StackSample work(const std::string& function, double ms) {
  return {.weight = ms, .stack = {{function}}};
}

os::StackSample timer(const std::string& call) {
  return {.kind = Kind::clock_reading, .stack = {{"benchmark::State::" + call}}};
}

/// One thread works while another waits in `call`, so many times.
Samples work_beside(const std::string& call, int waits, double ms) {
  Samples samples;
  for (int i = 0; i < waits; ++i) {
    samples.push_back(work("app::worker", ms));
    samples.push_back({Kind::whole_wait, ms, 2.0 * i, 1, {{call}, {"app::waiter"}}});
  }
  return samples;
}

std::string charged(const Samples& before, const Samples& now) {
  measure::BothSides<Samples> sides = {before, now};
  charge_longer_sleeps(sides, named);
  return profile_from(sides[measure::candidate_side], true, named).functions.begin()->first;
}

TEST(TimeSamples, ALongerSleepIsChargedWithWhatRanBesideIt) {
  EXPECT_EQ(charged(work_beside("nanosleep", 1, 10), work_beside("nanosleep", 1, 60)),
            "app::waiter");
}

TEST(TimeSamples, AThreadThatPollsOrJoinsIsNotCharged) {
  EXPECT_EQ(charged(work_beside("nanosleep", 1, 10), work_beside("nanosleep", 6, 10)),
            "app::worker");
  EXPECT_EQ(charged(work_beside("futex", 1, 10), work_beside("futex", 1, 60)), "app::worker");
}

TEST(TimeSamples, OnlyWhatAHarnessTimesCounts) {
  Samples samples = {work("app::set_up", 50), timer("StartKeepRunning"),  work("app::timed", 1),
                     timer("PauseTiming"),    work("app::paused", 50),    timer("ResumeTiming"),
                     work("app::timed", 2),   timer("FinishKeepRunning"), work("app::tidy", 50)};
  keep_timed(samples, named);
  EXPECT_EQ(profile_from(samples, true, named).total, 3);
}

TEST(TimeSamples, ATimerThatIsNeverSeenIsAnError) {
  Samples samples = {work("app::set_up", 50)};
  EXPECT_THROW(keep_timed(samples, named), Error);
}

}  // namespace
}  // namespace benchgate::explain
