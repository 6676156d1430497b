#pragma once

#include <array>
#include <optional>

#include "measure/timekeeper.h"
#include "os/capabilities.h"
#include "os/process.h"
#include "os/system.h"

namespace benchgate::measure {

/// Runs programs and tells the time. Tests put one in its place that has no real clock.
class Executor {
 public:
  virtual ~Executor() = default;

  /// Both throw OutOfTrials in place of a run for which `time` has none left.
  virtual os::Outcome run(const os::Job& job);
  virtual std::array<os::Outcome, 2> run_together(const std::array<os::Job, 2>& jobs,
                                                  os::Sharing sharing);
  virtual os::Capabilities capabilities() { return os::capabilities(); }
  virtual Milliseconds now() { return os::monotonic_time(); }
  virtual bool toss_coin() { return os::random_seed() % 2 == 0; }

  /// While it is set, every job with no draw of its own makes this one.
  std::optional<os::Draw> matched_draw;
  Timekeeper time;

 private:
  [[nodiscard]] os::Job with_draw(os::Job job) const;
};

}  // namespace benchgate::measure
