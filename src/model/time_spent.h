// Where the time of a run went.
#pragma once

#include <array>
#include <string_view>

#include "model/unit.h"

namespace benchgate {

enum Phase { configuring, building, measuring, linking, explaining };

inline constexpr std::array<std::string_view, 5> phase_names = {
    "configuring", "building", "measuring", "linking", "explaining"};

/// By Phase.
using TimeSpent = std::array<Milliseconds, phase_names.size()>;

}  // namespace benchgate
