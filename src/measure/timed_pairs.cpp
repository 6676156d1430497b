#include "measure/timed_pairs.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "judge/loop.h"
#include "measure/pairing.h"
#include "measure/sources.h"
#include "measure/timer.h"
#include "model/unit.h"

namespace benchgate::measure {
namespace {

/// For a program that takes this long, one run is enough to choose the method.
constexpr Milliseconds telling_run{40};
/// For a program that takes this long, even a cold first run is enough.
constexpr Milliseconds long_run{2000};
constexpr std::size_t most_probes = 5;
constexpr std::size_t longest_probation = 8;
/// After this share of MAX_TIME, the runs so far choose the method.
constexpr double share_for_choosing = 1.0 / 6;
constexpr double most_inflation = 0.12;
/// What starting first may cost a program, since it warms the kernel's caches for the other.
constexpr Milliseconds order_effect{0.3};
/// Telling a clash from a crash may take this many times MAX_TIME.
constexpr double clash_patience = 3;

class TimedPairs {
 public:
  TimedPairs(std::unique_ptr<ProgramPair> programs, const SourcePair& sides)
      : sides_(sides),
        programs_(std::move(programs)),
        automatic_(sides.candidate.sampling.pairing == Pairing::automatic),
        plan_{{sides.candidate.sampling.pairing}} {
    for (const Figure& figure : sides.candidate.described(blank_figures(sides.candidate))) {
      tolerance_ = std::min(tolerance_, figure.limits.tolerance);
    }
    if (sides.plan == nullptr || !*sides.plan) {
      make_plan();
      if (sides.plan != nullptr) *sides.plan = plan_;
      return;
    }
    plan_ = **sides.plan;
    // Some programs have to run before it is known that they can share a core.
    if (plan_.choice.pairing != Pairing::alternate &&
        programs_->objection_to(sides.candidate.sampling.pairing)) {
      probe();
    }
  }

  [[nodiscard]] const std::optional<Reason>& remark() const { return plan_.choice.reason; }
  [[nodiscard]] bool under_cache_pressure() const { return plan_.under_cache_pressure; }

  void fall_back(Reason why) { plan_.choice = {Pairing::alternate, std::move(why)}; }

  /// After a clash the pairs go on as whole runs, in the same test: a pair counts by its side of
  /// the limit, whichever way it was run.
  judge::Observation next() {
    std::optional<judge::Observation> pair = std::exchange(first_pair_, std::nullopt);
    if (!pair && plan_.choice.pairing != Pairing::alternate && !heeds_objection()) {
      unless_they_clash(
          [&] { pair = programs_->observe(plan_.choice.pairing, needs_both_orders()); });
    }
    return pair ? *pair : programs_->observe(Pairing::alternate, false);
  }

 private:
  static void add(const BothSides<os::Outcome>& runs, BothSides<Outcomes>& earlier) {
    for (const Version side : {reference_side, candidate_side}) earlier[side].push_back(runs[side]);
  }

  BothSides<os::Outcome> runs_alone(bool watch_activity) {
    auto runs = sides_.faults.retrying([&] { return programs_->runs_alone(watch_activity); });
    plan_.time_alone = runs[reference_side].wall;
    return runs;
  }

  void probe() { add(runs_alone(/*watch_activity=*/true), alone_); }

  bool heeds_objection() {
    const auto objection = programs_->objection_to(sides_.candidate.sampling.pairing);
    if (objection) plan_.choice = *objection;
    return objection.has_value();
  }

  [[nodiscard]] bool has_time_to_choose() const {
    return sides_.executor.now() < start_ + share_for_choosing * sides_.candidate.sampling.max_time;
  }

  void make_plan() {
    BothSides<Outcomes> warm_ups;
    for (long run = 0; run < sides_.candidate.sampling.warmup.value_or(automatic_ ? 0 : 1); ++run) {
      add(runs_alone(/*watch_activity=*/false), warm_ups);
    }
    const os::Capabilities can = sides_.executor.capabilities();
    if ((automatic_ && !can.watch_threads) ||
        ((automatic_ || plan_.choice.pairing == Pairing::shared_core) && !can.pin_to_core)) {
      fall_back({Why::cannot_share});
    } else if (automatic_) {
      choose_method();
    } else if (plan_.choice.pairing == Pairing::shared_core && has_coarse_clock(warm_ups)) {
      fall_back({Why::coarse_cpu_clock});
    }
  }

  void choose_method() {
    probe();
    if (heeds_objection()) return;
    if (has_coarse_clock(alone_)) return fall_back({Why::coarse_cpu_clock});
    plan_.choice = choose_pairing(alone_[reference_side], alone_[candidate_side]);
    // A first run may wait for the disk, so it is more apt to rule the shared core out by mistake.
    plan_.choice.doubtful |=
        plan_.time_alone < (plan_.choice.pairing == Pairing::alternate ? long_run : telling_run);
    while (plan_.choice.doubtful && alone_[0].size() < most_probes && has_time_to_choose()) {
      probe();
      plan_.choice = choose_pairing(alone_[reference_side], alone_[candidate_side]);
    }
    if (plan_.choice.pairing != Pairing::alternate) serve_probation();
  }

  /// Keeps the shared core only if it proves to leave both sides' times alone.
  void serve_probation() {
    BothSides<Outcomes> together;
    double worst = 0;
    while (together[0].empty() ||
           (together[0].size() < longest_probation && has_time_to_choose())) {
      if (!together[0].empty()) probe();
      BothSides<os::Outcome> runs;
      sides_.faults.retrying([&] {
        unless_they_clash([&] { runs = programs_->runs_together(plan_.choice.pairing); });
      });
      if (plan_.choice.pairing == Pairing::alternate) return;
      add(runs, together);
      worst = 0;
      for (const Version side : {reference_side, candidate_side}) {
        const double share = inflation(alone_[side], together[side]);
        if (std::abs(share) > std::abs(worst)) worst = share;
      }
      if (std::abs(worst) > most_inflation) continue;
      if (!needs_both_orders()) first_pair_ = programs_->as_pair(runs, plan_.choice.pairing);
      return;
    }
    plan_.under_cache_pressure =
        together[0].size() == longest_probation && shows_cache_pressure(alone_, together);
    if (!plan_.under_cache_pressure)
      return fall_back({Why::disturbed_by_sharing, {format_change(worst)}});
    plan_.choice.reason = {Why::erratic_alone, {format_change(worst)}};
  }

  template <typename RunTogether>
  void unless_they_clash(RunTogether run_together) {
    try {
      run_together();
    } catch (const Error& error) {
      Executor& executor = sides_.executor;
      const Milliseconds deadline =
          executor.now() + clash_patience * sides_.candidate.sampling.max_time;
      // A reference that is known to fail by itself needs no second inquiry.
      const bool known = dynamic_cast<const ReferenceFailed*>(&error) && sides_.faults.reason();
      if (!automatic_ || known) throw;
      const std::exception_ptr failure = std::current_exception();
      try {
        require_clash(error, *programs_, plan_.choice.pairing, executor, deadline);
      } catch (const judge::OutOfTrials&) {
        // With no time to prove a clash, the failure stands.
        std::rethrow_exception(failure);
      }
      fall_back({Why::copies_clash, {error.what()}});
    }
  }

  /// Where the order could tip a pair, one pair is the mean of both orders. This must not depend on
  /// the pair's own time, or it would bias the pair.
  [[nodiscard]] bool needs_both_orders() const {
    return plan_.time_alone * tolerance_ < order_effect;
  }

  SourcePair sides_;
  std::unique_ptr<ProgramPair> programs_;
  Milliseconds start_ = sides_.executor.now();
  bool automatic_;
  PairingPlan plan_;
  double tolerance_ = 1;
  /// The pair with which the shared core proved itself, until it is used.
  std::optional<judge::Observation> first_pair_;
  BothSides<Outcomes> alone_;
};

}  // namespace

std::vector<PairSampler> samplers_by_pairing(std::unique_ptr<ProgramPair> programs,
                                             const SourcePair& sides) {
  const auto pairs = std::make_shared<TimedPairs>(std::move(programs), sides);
  const PairSampler chosen = {.sample = [pairs] { return pairs->next(); },
                              .remark = [pairs] { return pairs->remark(); }};
  if (!pairs->under_cache_pressure()) return {chosen};
  // Sharing a core makes such pressure steady, and more work shows in it. A working set that
  // outgrew the cache would not, so only whole runs can rule a slowdown out.
  PairSampler whole_runs = chosen;
  whole_runs.sample = [pairs] {
    pairs->fall_back({Why::cache_rivals});
    return pairs->next();
  };
  return {chosen, whole_runs};
}

std::vector<PairSampler> timed_pair_samplers(const SourcePair& sides) {
  return samplers_by_pairing(std::make_unique<TimerPair>(sides), sides);
}

}  // namespace benchgate::measure
