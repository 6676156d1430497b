// Two versions of a program that Benchgate times itself.
#pragma once

#include "measure/program_pair.h"
#include "measure/timer.h"

namespace benchgate::measure {

class TimerPair : public ProgramPair {
 public:
  /// Calibrates slopes at once.
  explicit TimerPair(const Sides& sides);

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
  /// How often each waited in its latest run alone. Its exit counts as once.
  BothSides<long> usual_waits_{1, 1};
  bool waited_on_shared_core_ = false;
};

}  // namespace benchgate::measure
