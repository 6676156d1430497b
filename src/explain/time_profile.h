// From the stack samples of a run to a profile of its time: which samples count, and which function
// each is charged to.
#pragma once

#include <functional>

#include "explain/profile.h"
#include "measure/sampler.h"
#include "os/stack_samples.h"

namespace benchgate::explain {

using Samples = std::vector<os::StackSample>;
using FramesOf = std::function<std::vector<Frame>(const std::vector<os::CodeAddress>&)>;

/// Gives no weight to the samples taken while Google Benchmark's timer was stopped. It is an Error
/// if the timer was never seen.
void keep_timed(Samples& samples, const FramesOf& frames_of);

/// Where a sleep is longer in the candidate, charges the work of other threads during it to the
/// function that sleeps, since they only fill its time. A thread that polls is not charged: it
/// sleeps more often, but no longer.
void charge_longer_sleeps(measure::BothSides<Samples>& sides, const FramesOf& frames_of);

/// With `of_wall`, waiting counts too, and threads that run at once share that time.
Profile profile_from(const Samples& samples, bool of_wall, const FramesOf& frames_of);

}  // namespace benchgate::explain
