// Judges the two sides as they were linked, and then, where LAYOUTS says so, across layouts.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "judge/paired_rule.h"
#include "measure/layouts.h"

namespace benchgate::run {

/// Empty where there are no builds to link in.
using MakeLayouts = std::function<std::unique_ptr<measure::Layouts>()>;

/// Gives the source to run in place of one of a side's.
using Placement = std::function<Source(measure::Version, const Source&)>;

/// The methods to pair two sources by. Any further source that it runs must go through `place`.
using MakeSamplers = std::function<std::vector<measure::PairSampler>(const measure::SourcePair&,
                                                                     const Placement& place)>;

/// Throws ReferenceFailed, or an Error for the candidate.
std::vector<Figure> judge_versions(const Source& reference, const Source& candidate,
                                   const MakeSamplers& make_samplers, const judge::Terms& terms,
                                   measure::Executor& executor, const MakeLayouts& make_layouts);

}  // namespace benchgate::run
