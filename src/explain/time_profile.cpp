#include "explain/time_profile.h"

#include <algorithm>
#include <cmath>

#include "explain/profilers.h"
#include "measure/plan.h"
#include "model/error.h"

namespace benchgate::explain {
namespace {

using SampleKind = os::StackSample::Kind;

/// A sleep counts as longer only if it grew by both of these. A busy machine adds less than that.
constexpr double least_factor_of_a_sleep = 1.25;
constexpr double least_added_sleep_ms = 8;

/// 1 in a function that starts Google Benchmark's timer, -1 in one that stops it, and otherwise 0.
int timer_step(const std::vector<Frame>& stack) {
  static const std::map<std::string, int> steps = {{"benchmark::State::StartKeepRunning", 1},
                                                   {"benchmark::State::ResumeTiming", 1},
                                                   {"benchmark::State::PauseTiming", -1},
                                                   {"benchmark::State::FinishKeepRunning", -1}};
  for (const Frame& frame : stack) {
    if (const auto step = steps.find(frame.function); step != steps.end()) return step->second;
  }
  return 0;
}

/// The user's function, if this is a whole wait that only the clock could end.
std::optional<std::string> sleeper_in(const os::StackSample& sample, const FramesOf& frames_of) {
  if (sample.kind != SampleKind::whole_wait) return std::nullopt;
  const std::vector<Frame> stack = frames_of(sample.stack);
  const auto own = std::ranges::find_if(stack, &Frame::is_own);
  const auto sleeps = [](const Frame& frame) { return frame.function.ends_with("nanosleep"); };
  if (own == stack.end() || std::none_of(stack.begin(), own, sleeps)) return std::nullopt;
  return own->function;
}

std::map<std::string, double> longest_sleeps(const Samples& samples, const FramesOf& frames_of) {
  std::map<std::string, double> longest;
  for (const os::StackSample& sample : samples) {
    if (const auto name = sleeper_in(sample, frames_of)) {
      longest[*name] = std::max(longest[*name], sample.weight);
    }
  }
  return longest;
}

/// A harness that calls the timed code may spend far longer on studying its clock.
void keep_timed_calls(Samples& samples, const FramesOf& frames_of) {
  const auto is_timed = [&](const os::StackSample& sample) {
    return std::ranges::any_of(frames_of(sample.stack), &Frame::calls_timed_code);
  };
  if (std::ranges::none_of(samples, is_timed)) return;
  for (os::StackSample& sample : samples) {
    if (!is_timed(sample)) sample.weight = 0;
  }
}

/// A share of the allowed time. The rest is for a last run, and for reading debug information.
constexpr double share_for_sampling = 0.7;
/// For a program that is told how long to run: long against start-up, but short enough for the two
/// sides to take several turns.
constexpr Milliseconds run_length{120};
/// A case may spend far longer outside its timer than within, so its first run is short.
constexpr Milliseconds first_case_length{10};

/// One way of running a side. Start-up cancels between a long one and a short one.
struct Run {
  Command command;
  long reps = 1;
  /// Only what the harness times is to count.
  bool has_timer = false;
};

std::vector<Run> runs_of(const Subject& subject, measure::Version side, double usual_ms,
                         Milliseconds case_length, const std::string& report) {
  const Source& source = subject.sources[side];
  const long fixed_reps = source.sampling.reps.value_or(1);
  if (!source.only_case().empty() && measure::has_cases(source, subject.executor)) {
    return {{measure::brief_command(source, case_length, report, subject.executor), fixed_reps,
             measure::harness_of(source)->traits.times_one_loop}};
  }
  if (!source.as<Measured>() || !source.has_reps() || source.sampling.reps == 1) {
    return {{source.command, fixed_reps}};
  }
  const double reps = std::min(1 + std::ceil(run_length.count() / usual_ms),
                               static_cast<double>(source.sampling.max_reps));
  return {{source.command, source.sampling.reps.value_or(static_cast<long>(reps))},
          {source.command, 1}};
}

/// A slow spell of the host can hit one function of one run, so the runs may differ by more than
/// their samples explain.
void widen_by_spread(Profile& sum, const std::vector<Profile>& runs) {
  if (runs.size() < 2 || sum.total <= 0) return;
  const auto count = static_cast<double>(runs.size());
  for (auto& [name, function] : sum.functions) {
    double squares = 0;
    for (const Profile& run : runs) {
      const auto found = run.functions.find(name);
      const double amount = found == run.functions.end() ? 0 : found->second.cost.amount;
      squares += std::pow(amount - run.total * function.cost.amount / sum.total, 2);
    }
    function.cost.variance = std::max(function.cost.variance, squares / count / (count - 1));
  }
}

Profiles means_of(const measure::BothSides<std::vector<Profile>>& runs) {
  Profiles profiles;
  for (const measure::Version side : {measure::reference_side, measure::candidate_side}) {
    for (const Profile& run : runs[side]) {
      profiles[side].add(run, 1 / static_cast<double>(runs[side].size()));
    }
    widen_by_spread(profiles[side], runs[side]);
  }
  return profiles;
}

}  // namespace

void keep_timed(Samples& samples, const FramesOf& frames_of) {
  int timers = 0;
  bool is_seen = false;
  for (os::StackSample& sample : samples) {
    const int step = timer_step(frames_of(sample.stack));
    if (sample.kind == SampleKind::clock_reading) timers = std::max(timers + step, 0);
    is_seen |= timers > 0;
    // Inside the timer's own functions, nearly all time is the sampler stopping the program.
    if (timers == 0 || step != 0) sample.weight = 0;
  }
  if (!is_seen) {
    fail(
        "the profile can't tell timed code from set-up, as when the program is stripped or the "
        "system refuses seccomp");
  }
}

void charge_longer_sleeps(measure::BothSides<Samples>& sides, const FramesOf& frames_of) {
  const auto in_reference = longest_sleeps(sides[measure::reference_side], frames_of);
  auto longer = longest_sleeps(sides[measure::candidate_side], frames_of);
  std::erase_if(longer, [&](const auto& sleep) {
    const auto namesake = in_reference.find(sleep.first);
    return namesake == in_reference.end() ||
           sleep.second < namesake->second * least_factor_of_a_sleep ||
           sleep.second < namesake->second + least_added_sleep_ms;
  });
  for (Samples& samples : sides) {
    for (std::size_t end = 0; end < samples.size(); ++end) {
      const auto name = sleeper_in(samples[end], frames_of);
      if (!name || !longer.contains(*name)) continue;
      for (auto at = static_cast<std::size_t>(samples[end].detail); at < end; ++at) {
        if (!samples[at].is_work()) continue;
        samples[at].kind = SampleKind::waiting;
        samples[at].stack = samples[end].stack;
      }
    }
  }
}

Profile profile_from(const Samples& samples, bool of_wall, const FramesOf& frames_of) {
  Profile profile;
  for (const os::StackSample& sample : samples) {
    const bool counts = sample.is_work() || (of_wall && sample.kind == SampleKind::waiting);
    if (!counts || sample.weight == 0) continue;
    const double share = of_wall ? 1 / sample.cores : 1;
    const auto cost_of = [&](double ms) { return Cost{ms * share, ms * share * ms * share}; };
    profile.add(frames_of(sample.stack), cost_of(sample.weight));
    if (sample.kind == SampleKind::waiting) {
      profile.sinks[Sink::waiting].add(cost_of(sample.weight));
      continue;
    }
    profile.sinks[Sink::page_faults].add(cost_of(sample.detail));
    if (sample.kind == SampleKind::in_kernel) {
      profile.sinks[Sink::kernel].add(cost_of(sample.weight - sample.detail));
    }
  }
  return profile;
}

Profiles profile_time(const Subject& subject, bool of_wall, double usual_ms,
                      const std::function<bool(const Profiles&)>& wants_more) {
  measure::Executor& executor = subject.executor;
  const Milliseconds start = executor.now();
  const Milliseconds usual_time = (subject.usual_end - start) * share_for_sampling;
  const Milliseconds last_end = start + (subject.deadline - start) * share_for_sampling;
  Milliseconds end = start + usual_time;
  const os::TemporaryFolder scratch;
  const std::string file = scratch.path() + "/samples";
  const FramesOf frames_of = [&](const auto& stack) { return subject.frames.frames_of(stack); };
  const auto sampled = [&](measure::Version side, const Run& run) {
    subject.run(side, run.command, run.reps, [&](Command plain) {
      return os::sampling_stacks(std::move(plain), file, run.has_timer);
    });
    Samples samples = os::parse_stack_samples(os::read_bytes(file));
    run.has_timer ? keep_timed(samples, frames_of) : keep_timed_calls(samples, frames_of);
    return samples;
  };
  measure::BothSides<std::vector<Profile>> taken;
  Milliseconds case_length = first_case_length;
  for (Milliseconds round(0);;) {
    executor.time.remind("looking for the cause");
    const Milliseconds round_start = executor.now();
    // The long runs, and then any short ones.
    std::array<measure::BothSides<Samples>, 2> samples;
    for (const measure::Version side : {measure::reference_side, measure::candidate_side}) {
      const std::vector<Run> runs =
          runs_of(subject, side, usual_ms, case_length, scratch.path() + "/report");
      for (std::size_t i = 0; i < runs.size(); ++i) samples.at(i)[side] = sampled(side, runs[i]);
    }
    for (auto& sides : samples) {
      if (of_wall) charge_longer_sleeps(sides, frames_of);
    }
    for (const measure::Version side : {measure::reference_side, measure::candidate_side}) {
      Profile& profile =
          taken[side].emplace_back(profile_from(samples[0][side], of_wall, frames_of));
      profile.add(profile_from(samples[1][side], of_wall, frames_of), -1);
    }
    round = executor.now() - round_start;
    if (const Milliseconds next_end = executor.now() + round; next_end >= end) {
      Profiles profiles = means_of(taken);
      if (next_end >= last_end || !wants_more(profiles)) return profiles;
      end = std::min(executor.now() + usual_time, last_end);
    }
    // Even if all of a round grows with the length, the next fits in the time that is left.
    const double room = share_for_sampling * ((end - executor.now()) / round);
    case_length = std::min(case_length * std::max(room, 1.0), run_length);
  }
}

}  // namespace benchgate::explain
