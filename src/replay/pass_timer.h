#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/unit.h"
#include "replay/call.h"

namespace benchgate::replay {

struct PassTime {
  Milliseconds wall{0};
  Milliseconds cpu{0};
};

/// Repeats prepared calls. A pass makes each call `iterations` times, in order; times are for one
/// pass, divided by `iterations`.
class PassTimer {
 public:
  /// `current_event` always holds the position of the call that is running.
  PassTimer(std::span<PreparedCall> calls, long iterations, volatile std::size_t& current_event)
      : calls_(calls), iterations_(iterations), current_event_(current_event) {}

  PassTime time_passes(Milliseconds at_least);
  /// Reads the clock between the calls, which `time_passes` must not pay for.
  std::vector<Milliseconds> time_each_call(Milliseconds at_least);

 private:
  void run_passes(long passes);

  std::span<PreparedCall> calls_;
  long iterations_;
  volatile std::size_t& current_event_;
  long batch_ = 1;
};

}  // namespace benchgate::replay
