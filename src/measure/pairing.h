// Running the two sides in pairs: the ways to do it, choosing one, and telling a clash of two
// copies from a crash.
#pragma once

#include <array>
#include <string>
#include <vector>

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

using Outcomes = std::vector<os::Outcome>;

/// Whether the CPU times of these runs are too coarse for a shared core.
bool has_coarse_clock(const BothSides<Outcomes>& runs);

/// Each side's solo runs must have had their activity watched.
PairingChoice choose_pairing(const Outcomes& reference, const Outcomes& candidate);

/// How much more CPU time a side takes beside the other than alone: 0.3 is 30% longer. The two
/// evict each other's caches, or collide on a lock.
double inflation(const Outcomes& alone, const Outcomes& together);

/// Whether other programs already take both sides' cache at random: side by side they slow down
/// alike, and alone their times swing so widely that whole runs could hardly show a slowdown.
bool shows_cache_pressure(const std::array<Outcomes, 2>& alone,
                          const std::array<Outcomes, 2>& together);

// Two copies of a program may fail only when they run at once, as on a port or a lock file. A
// program that crashes now and then looks much the same at first.

/// Inquires into a `failure` side by side. Returns when such failures recur and none comes alone.
/// Otherwise it throws the candidate's failure if there was one, else the reference's. It stops
/// looking for a rare clash at `deadline`.
void require_clash(const Error& failure, ProgramPair& programs, Pairing pairing, Executor& executor,
                   Milliseconds deadline);

}  // namespace benchgate::measure
