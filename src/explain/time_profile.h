// Which samples of a run bear on its time, and to whom they are charged.
#pragma once

#include <functional>

#include "explain/profile.h"
#include "measure/sampler.h"
#include "os/stack_samples.h"

namespace benchgate::explain {

using Samples = std::vector<os::StackSample>;
using FramesOf = std::function<std::vector<Frame>(const std::vector<os::CodeAddress>&)>;

/// Takes the weight from what ran while Google Benchmark's timer stood still. It is an Error if the
/// timer was never seen.
void keep_timed(Samples& samples, const FramesOf& frames_of);

/// Other threads only fill the time of a sleep that has become longer, so it is charged to the
/// sleeper. A thread that polls for them sleeps more often, but no longer.
void charge_longer_sleeps(measure::BothSides<Samples>& sides, const FramesOf& frames_of);

/// With `of_wall`, waiting counts too, and threads that run at once share that time.
Profile profile_from(const Samples& samples, bool of_wall, const FramesOf& frames_of);

}  // namespace benchgate::explain
