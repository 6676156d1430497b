#include "measure/timer_pair.h"

#include <algorithm>

#include "measure/invocation.h"

namespace benchgate::measure {
namespace {

constexpr BothSides<Version> both_sides = {candidate_side, reference_side};
/// Any program may wait a little now and then, as for the disk. This is a share of its CPU time.
constexpr double longest_chance_wait = 0.25;

}  // namespace

TimerPair::TimerPair(const Sides& sides)
    : ProgramPair(sides.executor),
      timers_{Timer(sides.reference, sides.executor), Timer(sides.candidate, sides.executor)},
      can_watch_(sides.executor.capabilities().watch_threads) {
  const auto own_reps = [](Timer& timer) {
    return timer.takes_slopes() ? timer.calibrate(Pace::brief).chosen_reps
                                : timer.source().sampling.reps.value_or(1);
  };
  reps_[candidate_side] = own_reps(timers_[candidate_side]);
  reps_[reference_side] = sides.on_reference([&] { return own_reps(timers_[reference_side]); });
  // Both slopes share one N: the smaller, unless the faster side would drown in start-up.
  if (std::ranges::all_of(timers_, &Timer::takes_slopes)) {
    reps_.fill(std::max(std::ranges::min(reps_), std::ranges::max(reps_) / 10));
  }
}

std::optional<PairingChoice> TimerPair::objection_to(Pairing pairing) const {
  if (pairing != Pairing::automatic) return std::nullopt;
  for (const Timer& timer : timers_) {
    if (!timer.source().prepare.empty()) return PairingChoice{.reason = Reason{Why::needs_prepare}};
  }
  if (waited_on_shared_core_) return PairingChoice{.reason = Reason{Why::program_waits}};
  if (!timers_[candidate_side].measures_time()) return PairingChoice();
  return std::nullopt;
}

BothSides<os::Outcome> TimerPair::runs_alone(bool watch_activity) {
  BothSides<os::Outcome> outcomes;
  each_side([&](Version side) {
    outcomes[side] = timers_[side].run(reps_[side], watch_activity);
    usual_waits_[side] = std::max(outcomes[side].waits, 1L);
  });
  return outcomes;
}

BothSides<os::Outcome> TimerPair::runs_together(Pairing pairing) {
  return start_both(pairing, reps_, random_side());
}

BothSides<os::Outcome> TimerPair::start_both(Pairing pairing, const BothSides<long>& reps,
                                             Version first) {
  const bool one_core = pairing == Pairing::shared_core;
  BothSides<std::optional<Invocation>> invocations;
  each_side([&](Version side) {
    const Timer& own = timers_[side];
    os::RunOptions options = own.run_options();
    options.watch_activity = one_core && can_watch_;
    invocations[side].emplace(own.source(), own.source().command, reps[side], options, executor_);
  });
  auto outcomes = start_together({invocations[0]->job(), invocations[1]->job()}, first,
                                 one_core ? os::Sharing::one_core : os::Sharing::turns);
  for (const Version side : both_sides) {
    on_side(side, [&] { invocations[side]->check(outcomes[side]); });
  }
  if (one_core) take_times_from_cpu(outcomes);
  return outcomes;
}

/// A program that never waits would have had the core for all of its wall time. One that waits only
/// now and then gets past the solo runs, and shows here.
void TimerPair::take_times_from_cpu(BothSides<os::Outcome>& outcomes) {
  for (const Version side : both_sides) {
    os::Outcome& run = outcomes[side];
    const Milliseconds waiting = run.activity.waiting;
    const bool waited = run.waits > usual_waits_[side] && waiting > longest_chance_wait * run.cpu;
    run.wall = waited ? run.cpu + waiting : run.cpu;
    waited_on_shared_core_ |= waited;
  }
}

judge::Observation TimerPair::observe(Pairing pairing, bool both_orders) {
  BothSides<Trial> trials;
  if (pairing == Pairing::alternate) {
    each_side([&](Version side) { trials[side] = timers_[side].trial(reps_[side]); });
  } else {
    // One order for a slope's long and short runs, so that what it adds cancels.
    const Version first = random_side();
    const auto together = [&](const BothSides<long>& reps) {
      auto outcomes = start_both(pairing, reps, first);
      if (!both_orders) return outcomes;
      const auto swapped = start_both(pairing, reps, other(first));
      for (const Version side : both_sides) {
        outcomes[side].wall = (outcomes[side].wall + swapped[side].wall) / 2;
        outcomes[side].cpu = (outcomes[side].cpu + swapped[side].cpu) / 2;
      }
      return outcomes;
    };
    const auto full = together(reps_);
    const auto single =
        std::ranges::any_of(timers_, &Timer::takes_slopes) ? together({1, 1}) : full;
    for (const Version side : both_sides) {
      trials[side] = {reps_[side], full[side]};
      if (timers_[side].takes_slopes()) trials[side].single = single[side];
    }
  }
  return readings_of(trials, pairing);
}

std::optional<judge::Observation> TimerPair::as_pair(const BothSides<os::Outcome>& runs,
                                                     Pairing pairing) {
  if (std::ranges::any_of(timers_, &Timer::takes_slopes)) return std::nullopt;
  return readings_of({{{reps_[0], runs[0]}, {reps_[1], runs[1]}}}, pairing);
}

judge::Observation TimerPair::readings_of(const BothSides<Trial>& trials, Pairing pairing) const {
  return {timers_[candidate_side].reading_of(trials[candidate_side]),
          timers_[reference_side].reading_of(trials[reference_side]),
          std::string(to_string(pairing))};
}

}  // namespace benchgate::measure
