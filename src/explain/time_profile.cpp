#include <algorithm>
#include <cmath>

#include "explain/profilers.h"
#include "explain/time_samples.h"
#include "measure/plan.h"

namespace benchgate::explain {
namespace {

/// Of the time that is allowed. The rest is for a last run, and for reading debug information.
constexpr double share_for_sampling = 0.7;
/// For a program that is told how long to run: long against start-up, but short enough for the two
/// versions to take several turns.
constexpr Milliseconds run_length{120};
/// A case may spend far longer outside its timer than within, so its first run is short.
constexpr Milliseconds first_case_length{10};

/// One way of running a version. Start-up cancels between a long one and a short one.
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
    if (run.has_timer) keep_timed(samples, frames_of);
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
