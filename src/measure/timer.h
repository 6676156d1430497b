// Whole-process figures, and slopes: (t(N) - t(1)) / (N - 1), in which start-up cancels.
#pragma once

#include <optional>
#include <vector>

#include "measure/executor.h"
#include "model/source.h"

namespace benchgate::measure {

/// The figures of one trial.
using Reading = std::vector<Figure>;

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
  [[nodiscard]] bool measures(Measure measure) const;
  [[nodiscard]] os::RunOptions run_options() const;

  os::Outcome run(long reps, bool watch_activity = false);
  Trial trial(long reps);
  /// For slopes: a trial at the N that makes the difference reach MIN_TIME, else `usual_min_time`;
  /// at REPS where that is set. A program whose time doesn't grow with N is an Error.
  Trial calibrate(Milliseconds usual_min_time);
  [[nodiscard]] Reading reading_of(const Trial& trial) const;

 private:
  Trial settle_at_limit(const Trial& trial);

  Source source_;
  Executor& executor_;
  Reading blank_;
  bool has_reps_;
};

}  // namespace benchgate::measure
