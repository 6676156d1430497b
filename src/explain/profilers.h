// The ways of taking a profile of both sides. Each is an Error if it fails or runs out of time.
#pragma once

#include "explain/frames.h"
#include "measure/sampler.h"

namespace benchgate::explain {

using Profiles = measure::BothSides<Profile>;

struct Subject {
  measure::BothSides<Source> sources;
  FrameFinder& frames;
  measure::Executor& executor;
  /// When profiles should end, and when they must.
  Milliseconds usual_end;
  Milliseconds deadline;

  /// Runs one side once, after `change` has made its command that of the profiler.
  os::Outcome run(measure::Version side, const Command& command, long reps,
                  const std::function<Command(Command)>& change) const;
};

/// By samples of the stacks, for one run or one harness case. With `of_wall`, waiting counts too,
/// and threads that run at once share that time. `usual_ms` is what one repetition takes. Sampling
/// goes on past `usual_end` while `wants_more` says so of the profiles so far.
Profiles profile_time(const Subject& subject, bool of_wall, double usual_ms,
                      const std::function<bool(const Profiles&)>& wants_more);

/// By callgrind, for one repetition.
Profiles profile_instructions(const Subject& subject, long reps);

/// For one repetition: the number of allocations, or their bytes.
Profiles profile_allocations(const Subject& subject, bool of_bytes);

/// By the symbols that count towards this part of the size.
Profiles profile_size(const Subject& subject, double os::LoadedSize::*part);

}  // namespace benchgate::explain
