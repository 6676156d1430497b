// Timing a whole process, alone or in pairs. With `{reps}` the figure is a slope, (t(N) - t(1)) /
// (N - 1), in which start-up cancels.
#pragma once

#include <optional>
#include <vector>

#include "measure/measures.h"
#include "measure/pairing.h"
#include "model/source.h"

namespace benchgate::measure {

/// A run with N repetitions and, for a slope, a run with one.
struct Trial {
  long reps = 1;
  os::Outcome full;
  std::optional<os::Outcome> single;
  /// From `calibrate`: the N for the trials that follow.
  long chosen_reps = reps;
};

class Timer {
 public:
  Timer(Source source, Executor& executor);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] bool takes_slopes() const;
  [[nodiscard]] bool measures_time() const;
  [[nodiscard]] os::RunOptions run_options() const;

  os::Outcome run(long reps, bool watch_activity = false);
  Trial trial(long reps);
  /// For slopes: a trial at the N that makes the difference reach MIN_TIME, or the pace's usual
  /// time; at REPS where that is set. A program whose time doesn't grow with N is an Error.
  Trial calibrate(Pace pace);
  [[nodiscard]] Reading reading_of(const Trial& trial) const;

 private:
  Trial settle_at_limit(const Trial& trial);

  Source source_;
  Executor& executor_;
  std::vector<const Measure*> measures_;
  Reading blank_;
  bool has_reps_;
};

Sampler timing_sampler(const Source& source, Executor& executor, Pace pace);

class TimerPair : public ProgramPair {
 public:
  /// Calibrates slopes at once.
  explicit TimerPair(const SourcePair& sides);

  BothSides<os::Outcome> runs_alone(bool watch_activity) override;
  BothSides<os::Outcome> runs_together(Pairing pairing) override;
  std::optional<judge::Observation> as_pair(const BothSides<os::Outcome>& runs,
                                            Pairing pairing) override;
  judge::Observation observe(Pairing pairing, bool both_orders) override;
  [[nodiscard]] std::optional<PairingChoice> objection_to(Pairing pairing) const override;

 private:
  BothSides<os::Outcome> start_both(Pairing pairing, const BothSides<long>& reps, Version first);
  [[nodiscard]] judge::Observation readings_of(const BothSides<Trial>& trials,
                                               Pairing pairing) const;
  void take_times_from_cpu(BothSides<os::Outcome>& outcomes);

  BothSides<Timer> timers_;
  bool can_watch_;
  BothSides<long> reps_{};
  /// How often each side waited in its latest run alone. Its exit counts as once.
  BothSides<long> usual_waits_{1, 1};
  bool waited_on_shared_core_ = false;
};

}  // namespace benchgate::measure
