#include "stats/creep.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "stats/summary.h"

namespace benchgate::stats {
namespace {

constexpr std::size_t shortest_ramp = 10;
constexpr double smallest_ramp = 0.03;
/// In log-likelihood: how much better than a single step a ramp must fit, and how much each further
/// step lowers that bar.
constexpr double ramp_cost = 2;
constexpr double step_cost = 5;

double median_between(std::span<const double> values, std::size_t begin, std::size_t end) {
  const auto part = values.subspan(begin, end - begin);
  return median({part.begin(), part.end()});
}

/// Puts its neighbours' median in place of a rare, far value. Steps and ramps stay as they are.
std::vector<double> without_spikes(std::span<const double> values) {
  std::vector<double> differences;
  for (std::size_t i = 1; i < values.size(); ++i) differences.push_back(values[i] - values[i - 1]);
  const double limit = 2.5 * stddev(differences);
  std::vector<double> kept;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double level =
        median_between(values, i - std::min<std::size_t>(i, 2), std::min(i + 3, values.size()));
    kept.push_back(std::abs(values[i] - level) > limit ? level : values[i]);
  }
  return kept;
}

/// Least squares for values that are level, drift, and are level again, over a grid of corners.
Ramp best_ramp(std::span<const double> values) {
  constexpr std::size_t grid = 20;
  const auto n = static_cast<double>(values.size());
  const double centre = mean({values.begin(), values.end()});
  // With the values centred, tails[k] is the sum of value × (index − k) from k on.
  std::vector<double> tails(values.size());
  double sum = 0;
  for (std::size_t k = values.size() - 1; k > 0; --k)
    tails[k - 1] = tails[k] + (sum += values[k] - centre);

  Ramp best = {0, values.size() - 1, centre, centre};
  double most_explained = 0;
  for (std::size_t from = 0; from < grid; ++from) {
    for (std::size_t to = from + 1; to <= grid; ++to) {
      const std::size_t first = (values.size() - 1) * from / grid;
      const std::size_t last = (values.size() - 1) * to / grid;
      if (last - first + 1 < shortest_ramp) continue;
      // The regressor x rises from 0 at `first` to 1 at `last`.
      const auto length = static_cast<double>(last - first);
      const auto later = static_cast<double>(values.size() - 1 - last);
      const double sum_x = (length + 1) / 2 + later;
      const double sum_xx = (length + 1) * (2 * length + 1) / (6 * length) + later;
      const double covariance = (tails[first] - tails[last]) / length;
      const double rise = covariance / (sum_xx - sum_x * sum_x / n);
      if (rise * covariance <= most_explained) continue;
      most_explained = rise * covariance;
      best = {first, last, centre - rise * sum_x / n, centre + rise * (1 - sum_x / n)};
    }
  }
  return best;
}

double level_on(const Ramp& ramp, std::size_t index) {
  const auto along = static_cast<double>(std::clamp(index, ramp.first, ramp.last) - ramp.first);
  return ramp.before +
         (ramp.after - ramp.before) * along / static_cast<double>(ramp.last - ramp.first);
}

/// `edges` are the start of a stretch, its steps, and its end.
std::optional<Ramp> ramp_in_place_of(std::span<const double> values,
                                     std::span<const std::size_t> edges) {
  const auto stretch = values.subspan(edges.front(), edges.back() - edges.front());
  if (stretch.size() < shortest_ramp) return std::nullopt;
  Ramp ramp = best_ramp(stretch);
  if (std::abs(ramp.after - ramp.before) < smallest_ramp * std::abs(ramp.before))
    return std::nullopt;
  ramp.first += edges.front();
  ramp.last += edges.front();
  // Absolute errors, since squares would favour a line through the gap between two levels.
  double stair_error = 0;
  double ramp_error = 0;
  for (std::size_t edge = 1; edge < edges.size(); ++edge) {
    const double level = median_between(values, edges[edge - 1], edges[edge]);
    for (std::size_t i = edges[edge - 1]; i < edges[edge]; ++i) {
      stair_error += std::abs(values[i] - level);
      ramp_error += std::abs(values[i] - level_on(ramp, i));
    }
  }
  const double needed = ramp_cost - step_cost * static_cast<double>(edges.size() - 3);
  const bool fits =
      ramp_error < stair_error * std::exp(-needed / static_cast<double>(stretch.size()));
  return fits ? std::optional(ramp) : std::nullopt;
}

/// The place among `edges` of the step that is most abrupt.
std::size_t sharpest_edge(std::span<const double> values, std::span<const std::size_t> edges) {
  const auto jump = [&](std::size_t at) {
    return std::abs(median_between(values, at, at + 3) - median_between(values, at - 3, at));
  };
  const auto steps = edges.subspan(1, edges.size() - 2);
  return std::ranges::max_element(steps, {}, jump) - edges.begin();
}

}  // namespace

std::vector<Ramp> extract_ramps(std::span<const double> values, std::vector<ChangePoint>& steps) {
  if (steps.empty()) return {};
  const std::vector<double> smooth = without_spikes(values);
  std::vector<std::size_t> edges = {0};
  for (const ChangePoint& step : steps) edges.push_back(step.index);
  edges.push_back(values.size());

  // A stretch that is no ramp is cut at its sharpest step, since either side may still be one.
  std::vector<Ramp> ramps;
  std::vector<std::span<const std::size_t>> open = {edges};
  while (!open.empty()) {
    const auto stretch = open.back();
    open.pop_back();
    if (stretch.size() < 3) continue;
    if (const auto ramp = ramp_in_place_of(smooth, stretch)) {
      ramps.push_back(*ramp);
      std::erase_if(steps, [&](const ChangePoint& step) {
        return step.index > stretch.front() && step.index < stretch.back();
      });
    } else {
      const std::size_t cut = sharpest_edge(smooth, stretch);
      open.push_back(stretch.subspan(cut));
      open.push_back(stretch.first(cut + 1));
    }
  }
  return ramps;
}

}  // namespace benchgate::stats
