#include "measure/timer.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "measure/invocation.h"
#include "measure/sources.h"
#include "model/console_only.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

/// A prediction aims this far above MIN_TIME, so that noise seldom makes it fall short.
constexpr double prediction_margin = 1.04;
/// A run that gets this near is long enough for a trial, and for the last prediction.
constexpr double near_enough = 0.75;
constexpr double blind_growth = 16;

Milliseconds growth_of(const Trial& trial) { return trial.full.wall - trial.single->wall; }

/// Below this, a difference may be no more than the noise of starting the program.
Milliseconds noise_floor(const Trial& trial) {
  return std::max(Milliseconds(1), trial.single->wall / 4);
}

constexpr BothSides<Version> both_sides = {candidate_side, reference_side};
/// Any program may wait now and then, as for the disk. Waits up to this share of its CPU time are
/// ignored.
constexpr double longest_chance_wait = 0.25;

}  // namespace

Timer::Timer(Source source, Executor& executor)
    : source_(std::move(source)),
      executor_(executor),
      measures_(measures_of(source_)),
      blank_(blank_figures(source_)),
      has_reps_(source_.has_reps()) {}

bool Timer::measures_time() const { return std::ranges::any_of(measures_, &Measure::is_time); }

bool Timer::takes_slopes() const {
  return has_reps_ && source_.sampling.reps != 1 && measures_time();
}

os::RunOptions Timer::run_options() const {
  os::RunOptions options;
  for (const Measure* measure : measures_) {
    if (measure->option != nullptr) options.*measure->option = true;
  }
  return options;
}

os::Outcome Timer::run(long reps, bool watch_activity) {
  os::RunOptions options = run_options();
  options.watch_activity = watch_activity;
  return Invocation(source_, source_.command, reps, options, executor_).run();
}

Trial Timer::trial(long reps) {
  Trial trial = {reps};
  if (takes_slopes()) trial.single = run(1);
  trial.full = run(reps);
  return trial;
}

Trial Timer::calibrate(Pace pace) {
  const Milliseconds usual_min_time(pace == Pace::full ? 400 : 60);
  const Sampling& sampling = source_.sampling;
  const Milliseconds cold_start = run(1).wall;
  if (sampling.reps) return settle_at_limit(trial(*sampling.reps));

  const Milliseconds goal = std::max(sampling.min_time.value_or(usual_min_time), Milliseconds(1));
  Trial trial;
  trial.single = run(1);
  const Milliseconds start_up = std::min(cold_start, trial.single->wall);
  trial.single->wall = start_up;
  // One repetition costs at most what the whole first run did, so this first step is short.
  double extra = goal / 10 / std::max(start_up, Milliseconds(0.01));
  while (true) {
    const double wanted = std::max(1 + std::ceil(extra), static_cast<double>(trial.reps) + 1);
    trial.chosen_reps = static_cast<long>(std::min(wanted, static_cast<double>(sampling.max_reps)));
    if (trial.reps > 1 && growth_of(trial) >= near_enough * goal) return trial;
    trial.reps = trial.chosen_reps;
    trial.full = run(trial.reps);
    // One stall can pass for work, so a short goal is only reached when a second run agrees.
    if (growth_of(trial) >= near_enough * goal &&
        growth_of(trial) < std::max(4 * start_up, Milliseconds(200))) {
      if (os::Outcome again = run(trial.reps); again.wall < trial.full.wall) trial.full = again;
    }
    const Milliseconds growth = growth_of(trial);
    if (growth >= goal) return trial;
    if (trial.reps == sampling.max_reps) return settle_at_limit(trial);
    const auto done = static_cast<double>(trial.reps - 1);
    extra = done * (growth < noise_floor(trial) ? blind_growth : prediction_margin * goal / growth);
    // A short run predicts badly, so from far away the next step only goes a quarter of the way.
    if (growth >= noise_floor(trial) && growth < goal / 20) extra /= 4;
  }
}

Trial Timer::settle_at_limit(const Trial& trial) {
  Trial fastest = trial;
  for (int again = 0; again < 2; ++again) {
    const Trial next = this->trial(trial.reps);
    if (next.full.wall < fastest.full.wall) fastest.full = next.full;
    if (next.single->wall < fastest.single->wall) fastest.single = next.single;
  }
  if (growth_of(fastest) >= noise_floor(fastest)) return fastest;
  fail(
      "the time of `{}` doesn't grow with {{reps}}: {:.3g} ms for 1 and {:.3g} ms for {}\nmake "
      "sure that it reads the number and that its loop is not optimised away, or raise {}",
      shown_command(source_.command.words), fastest.single->wall.count(), fastest.full.wall.count(),
      trial.reps, source_.sampling.reps ? "REPS" : "MAX_REPS");
}

Reading Timer::reading_of(const Trial& trial) const {
  Reading reading = blank_;
  for (std::size_t i = 0; i < reading.size(); ++i) {
    const auto read = measures_[i]->read;
    if (!trial.single) {
      reading[i].value = read(trial.full);
    } else if (measures_[i]->is_time()) {
      const double growth = read(trial.full) - read(*trial.single);
      reading[i].value = std::max(growth, 0.0) / static_cast<double>(trial.reps - 1);
    } else {
      // A chosen N differs from run to run, so the figure is that of a fixed one.
      reading[i].value = read(source_.sampling.reps ? trial.full : *trial.single);
    }
    if (trial.full.left_running) reading[i].reasons.push_back({Why::left_running});
  }
  return reading;
}

Sampler timing_sampler(const Source& source, Executor& executor, Pace pace) {
  const auto timer = std::make_shared<Timer>(source, executor);
  const long fixed_reps = source.sampling.reps.value_or(1);
  const long warmup = source.sampling.warmup.value_or(timer->takes_slopes() ? 0 : 1);
  for (long run = 0; run < warmup; ++run) timer->run(timer->takes_slopes() ? 1 : fixed_reps);

  // The run that confirmed N is as good a trial as any.
  auto unused = std::make_shared<std::optional<Trial>>();
  if (timer->takes_slopes()) *unused = timer->calibrate(pace);
  const long reps = *unused ? (*unused)->chosen_reps : fixed_reps;
  return {[timer, unused, reps] {
    const std::optional<Trial> earlier = std::exchange(*unused, std::nullopt);
    return timer->reading_of(earlier ? *earlier : timer->trial(reps));
  }};
}

TimerPair::TimerPair(const SourcePair& sides)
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

/// On a shared core, CPU time stands for the wall time of a program that never waits. A program
/// that waits only now and then can pass the solo runs, so its waits are added here.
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
