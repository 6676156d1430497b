#include "measure/timed_pairs.h"

#include <algorithm>
#include <cmath>

#include "measure/invocation.h"
#include "measure/pairing_choice.h"
#include "model/number.h"

namespace benchgate::measure {
namespace {

constexpr Milliseconds long_run{2000};
constexpr std::size_t most_probes = 5;
constexpr std::size_t probation_pairs = 3;
constexpr std::size_t longest_probation = 8;
constexpr double most_inflation = 0.12;
constexpr int pairs_before_close_call = 12;
constexpr Milliseconds order_effect_margin{1};

constexpr int reference_side = 0;
constexpr int candidate_side = 1;

template <typename Work>
auto on_side(int side, Work&& work) {
  return side == reference_side ? on_reference(work) : work();
}

class TimedPairs {
 public:
  TimedPairs(const Source& reference, const Source& candidate, Executor& executor)
      : timers_{Timer(reference, executor), Timer(candidate, executor)},
        executor_(executor),
        automatic_(candidate.sampling.pairing == Pairing::automatic),
        choice_{candidate.sampling.pairing} {
    for (Figure figure : candidate.blank_figures()) {
      candidate.describe(figure);
      tolerance_ = std::min(tolerance_, figure.limits.tolerance);
    }
    choose_reps();
    for (long run = 0; run < candidate.sampling.warmup.value_or(automatic_ ? 0 : 1); ++run) {
      each_side([&](int side) { timers_[side].run(reps_[side]); });
    }
    if (automatic_) choose_method();
    trusted_ = !automatic_ || choice_.pairing == Pairing::alternate;
  }

  Pair next() {
    std::array<Trial, 2> trials;
    if (choice_.pairing != Pairing::alternate) {
      try {
        trials = trials_together();
        if (!trusted_) review_probation(trials);
      } catch (const Error& error) {
        if (!automatic_) throw;
        // Each ran well alone. One that fails alone too will still do so, below.
        fall_back(std::string("two copies can't run at once: ") + error.what());
      }
    }
    if (choice_.pairing == Pairing::alternate) {
      each_side([&](int side) { trials[side] = timers_[side].trial(reps_[side]); });
    }
    const std::string method(to_string(choice_.pairing));
    Pair pair = {timers_[reference_side].reading_of(trials[reference_side]),
                 timers_[candidate_side].reading_of(trials[candidate_side]), method,
                 choice_.reason.empty() ? "" : method + ", because " + choice_.reason, trusted_};
    ++pairs_taken_;
    if (under_cache_pressure_) {
      pair.share_of_false_reds = 0.5;
      if (choice_.pairing != Pairing::alternate) pair.share_of_time = 0.5;
    }
    for (Figure& figure : pair.candidate) timers_[candidate_side].source().describe(figure);
    return pair;
  }

  /// Under cache pressure a shared core can prove a slowdown, but only whole runs can rule one out.
  bool retry_with_whole_runs() {
    if (!under_cache_pressure_ || choice_.pairing == Pairing::alternate) return false;
    fall_back("the two versions compete for the cache");
    return true;
  }

 private:
  template <typename Work>
  void each_side(Work work) {
    const int first = executor_.toss_coin() ? reference_side : candidate_side;
    for (const int side : {first, 1 - first}) on_side(side, [&] { work(side); });
  }

  /// Both slopes share one N: the smaller, unless the faster side would drown in start-up.
  void choose_reps() {
    for (const int side : {candidate_side, reference_side}) {
      Timer& timer = timers_[side];
      reps_[side] = timer.source().sampling.reps.value_or(1);
      if (!timer.takes_slopes()) continue;
      reps_[side] = on_side(side, [&] { return timer.calibrate(paired_slope_time).chosen_reps; });
    }
    if (timers_[0].takes_slopes() && timers_[1].takes_slopes()) {
      reps_.fill(std::max(std::min(reps_[0], reps_[1]), std::max(reps_[0], reps_[1]) / 10));
    }
  }

  void probe() {
    each_side([&](int side) { alone_[side].push_back(timers_[side].run(reps_[side], true)); });
  }

  void choose_method() {
    const Timer& candidate = timers_[candidate_side];
    probe();
    if (!candidate.source().prepare.empty() || !timers_[reference_side].source().prepare.empty()) {
      return fall_back("each run needs its PREPARE");
    }
    if (!candidate.measures(Measure::wall) && !candidate.measures(Measure::cpu)) {
      return fall_back("");
    }
    if (alone_[candidate_side][0].wall < long_run) probe();
    choice_ = choose_pairing(alone_[reference_side], alone_[candidate_side]);
    while (choice_.doubtful && alone_[0].size() < most_probes) {
      probe();
      choice_ = choose_pairing(alone_[reference_side], alone_[candidate_side]);
    }
  }

  void fall_back(std::string reason) {
    choice_ = {Pairing::alternate, std::move(reason)};
    trusted_ = true;
  }

  /// Trusts the method once running side by side proves to leave both versions' times alone.
  void review_probation(const std::array<Trial, 2>& trials) {
    std::array<double, 2> shares{};
    for (const int side : {reference_side, candidate_side}) {
      together_[side].push_back(trials[side].full);
      shares[side] = inflation(alone_[side], together_[side]);
    }
    if (together_[0].size() < probation_pairs) return;
    const double worst = std::abs(shares[0]) > std::abs(shares[1]) ? shares[0] : shares[1];
    trusted_ = std::abs(worst) <= most_inflation;
    if (trusted_) return;
    if (together_[0].size() < longest_probation) return probe();
    const std::string finding = "side by side a version's time changed by " + format_change(worst);
    // Sharing a core makes such pressure steady, and more work shows in it; but a working set that
    // outgrew the cache would not.
    if (shows_cache_pressure(alone_, together_)) {
      trusted_ = under_cache_pressure_ = true;
      choice_.reason = "the time alone is erratic; " + finding;
    } else {
      fall_back(finding);
    }
  }

  /// The program that starts first warms the kernel's caches for the other. Where that could tip a
  /// pair, one pair is the mean of both orders.
  [[nodiscard]] bool needs_both_orders(const os::Outcome& run) const {
    const bool close_call = pairs_taken_ >= pairs_before_close_call && !under_cache_pressure_;
    return close_call || run.wall * tolerance_ < order_effect_margin;
  }

  std::array<os::Outcome, 2> balanced_runs(const std::array<long, 2>& reps) {
    const int first = executor_.toss_coin() ? reference_side : candidate_side;
    auto outcomes = run_together(reps, first);
    if (!needs_both_orders(outcomes[reference_side])) return outcomes;
    const auto swapped = run_together(reps, 1 - first);
    for (const int side : {reference_side, candidate_side}) {
      outcomes[side].wall = (outcomes[side].wall + swapped[side].wall) / 2;
      outcomes[side].cpu = (outcomes[side].cpu + swapped[side].cpu) / 2;
    }
    return outcomes;
  }

  std::array<os::Outcome, 2> run_together(const std::array<long, 2>& reps, int first) {
    std::array<std::optional<Invocation>, 2> invocations;
    each_side([&](int side) {
      const Timer& timer = timers_[side];
      invocations[side].emplace(timer.source(), timer.source().command, reps[side],
                                timer.run_options(), executor_);
    });
    const bool one_core = choice_.pairing == Pairing::shared_core;
    auto outcomes =
        executor_.run_together({invocations[first]->job(), invocations[1 - first]->job()},
                               one_core ? os::Sharing::one_core : os::Sharing::turns);
    if (first != reference_side) std::swap(outcomes[0], outcomes[1]);
    for (const int side : {candidate_side, reference_side}) {
      on_side(side, [&] { invocations[side]->check(outcomes[side]); });
      // A program that never waits would have had the core for all of its wall time.
      if (one_core) outcomes[side].wall = outcomes[side].cpu;
    }
    return outcomes;
  }

  std::array<Trial, 2> trials_together() {
    const auto full = balanced_runs(reps_);
    std::array<Trial, 2> trials = {Trial{reps_[0], full[0]}, Trial{reps_[1], full[1]}};
    if (timers_[0].takes_slopes() || timers_[1].takes_slopes()) {
      const auto single = balanced_runs({1, 1});
      for (const int side : {reference_side, candidate_side}) {
        if (timers_[side].takes_slopes()) trials[side].single = single[side];
      }
    }
    return trials;
  }

  std::array<Timer, 2> timers_;
  Executor& executor_;
  bool automatic_;
  PairingChoice choice_;
  bool trusted_ = false;
  bool under_cache_pressure_ = false;
  double tolerance_ = 1;
  int pairs_taken_ = 0;
  std::array<long, 2> reps_{};
  std::array<Outcomes, 2> alone_;
  std::array<Outcomes, 2> together_;
};

}  // namespace

std::vector<Figure> compare_timings(const Source& reference, const Source& candidate,
                                    const PairRules& rules, Executor& executor) {
  TimedPairs pairs(reference, candidate, executor);
  const PairSampler sampler = [&] { return pairs.next(); };
  std::vector<Figure> figures = decide_by_pairs(sampler, rules, executor);
  if (std::ranges::none_of(figures, &Figure::failed) && pairs.retry_with_whole_runs()) {
    figures = decide_by_pairs(sampler, rules, executor);
  }
  return figures;
}

}  // namespace benchgate::measure
