// Verdicts from side-by-side runs. A figure's `baseline_samples` and `samples` are the two halves
// of its pairs.
#pragma once

#include <string>

#include "model/figure.h"

namespace benchgate::judge {

/// The chance of a false red for a whole suite, and of a false green for each figure.
inline constexpr double error_rate = 0.01;

/// How much worse a figure may be, and how sure a red must be.
struct Boundary {
  /// It may be negative: -0.5 asks for half of the reference.
  double tolerance = 0;
  double min_delta = 0;
  double false_red_rate = error_rate;
  /// A pair right on the boundary is beyond it.
  bool strict = false;
};

enum class Side { undecided, within, beyond };

std::size_t pairs_beyond(const Figure& figure, const Boundary& boundary);

/// Which side of the boundary the pairs so far prove the figure to be on.
Side side_of(const Figure& figure, const Boundary& boundary);

/// Sets the value, the baseline and the change with its interval.
void estimate_change(Figure& figure, const std::string& method, double false_red_rate);

/// Sets the verdict of a figure whose change is estimated.
void judge_pairs(Figure& figure, const Boundary& boundary);

}  // namespace benchgate::judge
