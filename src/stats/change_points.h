// Steps in a series. They are found from ranks, so that neither spikes nor the noise's shape
// mislead. docs/methods/stored-figures.md has the method and its sources.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace benchgate::stats {

struct ChangePoint {
  /// The first value after the step.
  std::size_t index = 0;
  /// In noise, the step could as well lie anywhere in this range of indices.
  std::size_t earliest = 0;
  std::size_t latest = 0;
};

/// In order. A level must hold for three values. About 3% of series of pure noise get a step.
std::vector<ChangePoint> find_change_points(std::span<const double> values);

/// For counts, which have no noise: every move, unless the next value takes it back.
std::vector<ChangePoint> find_exact_changes(std::span<const double> values);

}  // namespace benchgate::stats
