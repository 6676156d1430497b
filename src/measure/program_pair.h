// Two versions of a program that can run one after the other, or side by side.
#pragma once

#include "measure/sampler.h"

namespace benchgate::measure {

/// A run that fails is an Error, and for the reference a ReferenceFailed. An outcome's `cpu` is the
/// time that a shared core would judge.
class ProgramPair {
 public:
  explicit ProgramPair(Executor& executor) : executor_(executor) {}
  virtual ~ProgramPair() = default;

  /// One run of each, in random order.
  virtual BothSides<os::Outcome> runs_alone(bool watch_activity) = 0;
  /// One run of each at the same time, by `lockstep` or `shared-core`.
  virtual BothSides<os::Outcome> runs_together(Pairing pairing) = 0;
  /// The readings of the latest such runs, if those make a whole pair.
  virtual std::optional<judge::Observation> as_pair(const BothSides<os::Outcome>& runs,
                                                    Pairing pairing) = 0;
  /// A pair's readings. With `both_orders`, a pair that runs together may give the mean of both
  /// starting orders.
  virtual judge::Observation observe(Pairing pairing, bool both_orders) = 0;
  /// Set when the programs, or their runs so far, rule out running side by side by this method.
  [[nodiscard]] virtual std::optional<PairingChoice> objection_to(Pairing pairing) const = 0;

 protected:
  Version random_side() { return executor_.toss_coin() ? reference_side : candidate_side; }

  template <typename Work>
  void each_side(Work work) {
    const Version first = random_side();
    for (const Version side : {first, other(first)}) on_side(side, [&] { work(side); });
  }

  BothSides<os::Outcome> start_together(const BothSides<os::Job>& jobs, Version first,
                                        os::Sharing sharing) {
    auto outcomes = executor_.run_together({jobs[first], jobs[other(first)]}, sharing);
    if (first != reference_side) std::swap(outcomes[0], outcomes[1]);
    return outcomes;
  }

  Executor& executor_;
};

}  // namespace benchgate::measure
