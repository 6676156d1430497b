// Guards that measure figures: FASTER … THAN … BY, and FIGURE with a budget.
#pragma once

#include <string>

#include "run/fixtures.h"

namespace benchgate::run {

/// A figure that is missing is an Error, unless its whole row is and OPTIONAL allows that.
GuardResult check_figures(const Context& context, const GuardSpec& guard, Stage& stage);

/// AT_LEAST and AT_MOST. `finding` opens the message: "counted 4".
GuardResult check_bounds(const GuardSpec& guard, Figure figure, std::string finding);

}  // namespace benchgate::run
