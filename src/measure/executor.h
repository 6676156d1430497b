#pragma once

#include <array>
#include <optional>

#include "os/capabilities.h"
#include "os/process.h"
#include "os/system.h"

namespace benchgate::measure {

/// Runs programs and tells the time. Tests put one in its place that has no real clock.
class Executor {
 public:
  virtual ~Executor() = default;

  virtual os::Outcome run(const os::Job& job) {
    return os::run(job.command, with_draw(job).options);
  }
  virtual std::array<os::Outcome, 2> run_together(const std::array<os::Job, 2>& jobs,
                                                  os::Sharing sharing) {
    return os::run_together({with_draw(jobs[0]), with_draw(jobs[1])}, sharing);
  }
  virtual os::Capabilities capabilities() { return os::capabilities(); }
  virtual Milliseconds now() { return os::monotonic_time(); }
  virtual bool toss_coin() { return os::random_seed() % 2 == 0; }

  /// While it is set, every job with no draw of its own makes this one.
  std::optional<os::Draw> matched_draw;

 private:
  [[nodiscard]] os::Job with_draw(os::Job job) const {
    if (!job.options.draw) job.options.draw = matched_draw;
    return job;
  }
};

}  // namespace benchgate::measure
