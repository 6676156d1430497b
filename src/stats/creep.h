// Tells a slow drift from the staircase of small steps that a search for steps makes of it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "stats/change_points.h"

namespace benchgate::stats {

/// A steady drift between two indices, and the fitted level at each.
struct Ramp {
  std::size_t first = 0;
  std::size_t last = 0;
  double before = 0;
  double after = 0;
};

/// Finds the stretches that a ramp explains better than their steps, and takes those out of
/// `steps`. A ramp spans at least ten values and moves by at least 3%.
std::vector<Ramp> extract_ramps(std::span<const double> values, std::vector<ChangePoint>& steps);

}  // namespace benchgate::stats
