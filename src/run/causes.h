#pragma once

#include <vector>

#include "run/context.h"

namespace benchgate::run {

/// Looks for the causes of the figures that moved, within the time that all tests of the run share.
void find_causes(const Context& context, const reference::Side& theirs, const Source& reference,
                 const Source& candidate, Milliseconds time_judging, std::vector<Figure>& figures);

}  // namespace benchgate::run
