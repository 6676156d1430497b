#include "replay/pass_timer.h"

#include <algorithm>

#include "os/forked_child.h"
#include "os/system.h"

namespace benchgate::replay {

PassTime PassTimer::time_passes(Milliseconds at_least) {
  // Passes run in batches, long enough for one reading of the clock to vanish in.
  constexpr Milliseconds batch_time{1};
  double passes = 0;
  Milliseconds elapsed{0};
  const Milliseconds cpu_start = os::process_cpu_time();
  const Milliseconds start = os::monotonic_time();
  do {
    run_passes(batch_);
    passes += static_cast<double>(batch_);
    const Milliseconds before = elapsed;
    elapsed = os::monotonic_time() - start;
    if (elapsed - before < batch_time) batch_ *= 2;
  } while (elapsed < at_least);
  const Milliseconds cpu = os::process_cpu_time() - cpu_start;
  const double repeats = passes * static_cast<double>(iterations_);
  return {elapsed / repeats, cpu / repeats};
}

std::vector<Milliseconds> PassTimer::time_each_call(Milliseconds at_least) {
  std::vector<Milliseconds> times(calls_.size(), Milliseconds(0));
  Milliseconds clock_cost{0};
  double passes = 0;
  const Milliseconds start = os::monotonic_time();
  Milliseconds last = start;
  const auto lap = [&] {
    const Milliseconds before = last;
    last = os::monotonic_time();
    return last - before;
  };
  do {
    clock_cost += lap();
    for (std::size_t i = 0; i < calls_.size(); ++i) {
      current_event_ = calls_[i].event();
      for (long n = iterations_; n > 0; --n) calls_[i].run();
      times[i] += lap();
    }
    ++passes;
  } while (last - start < at_least);
  for (Milliseconds& time : times) {
    // A pause that fell on the empty lap must not take a call's whole time away.
    time = std::max(time - clock_cost, time / 10) / (passes * static_cast<double>(iterations_));
  }
  return times;
}

void PassTimer::run_passes(long passes) {
  // Locals stay in registers; members would be read again after every call.
  const std::span<PreparedCall> calls = calls_;
  const long iterations = iterations_;
  volatile std::size_t& current_event = current_event_;
  for (; passes > 0; --passes) {
    for (PreparedCall& call : calls) {
      current_event = call.event();
      for (long n = iterations; n > 0; --n) call.run();
    }
  }
}

}  // namespace benchgate::replay
