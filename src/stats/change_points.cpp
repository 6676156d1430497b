// Seeded binary segmentation (Kovács et al., Biometrika 110, 2023) with the empirical-distribution
// likelihood of Haynes, Fearnhead and Eckley (Statistics and Computing 27, 2017).
#include "stats/change_points.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>
#include <tuple>

#include "stats/summary.h"

namespace benchgate::stats {
namespace {

using Values = std::span<const double>;

constexpr std::size_t shortest_level = 3;
constexpr int quantile_count = 8;

// Scores depend on ranks alone, so these hold for any noise. bench/change_points checks them.
constexpr double likelihood_weight = 1.5;
constexpr double separation_penalty = 0.5;
constexpr double base_threshold = 3.8;
constexpr double threshold_growth = 0.9;
constexpr double subinterval_penalty = 1.5;
/// A series that has one step is likely to have another, and its parts hold less evidence.
constexpr double relief_after_first_step = 0.5;
/// Past this lead over its threshold a step is certain, and shorter intervals need no search.
constexpr double decisive_lead = 15;

/// Mid-ranks, scaled to lie between 0 and 1 with a mean of one half.
std::vector<double> scaled_ranks(Values values) {
  std::vector<std::pair<double, std::size_t>> sorted;
  sorted.reserve(values.size());
  for (const double value : values) sorted.emplace_back(value, sorted.size());
  std::ranges::sort(sorted);
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    for (std::size_t tie = first; tie < end; ++tie) {
      ranks[sorted[tie].second] =
          static_cast<double>(first + end) / static_cast<double>(2 * ranks.size());
    }
  }
  return ranks;
}

struct Split {
  std::size_t at = 0;
  double score = 0;
};

class SplitScorer {
 public:
  explicit SplitScorer(std::size_t longest) : log_(longest + 1), log_factorial_(longest + 1) {
    for (std::size_t n = 1; n <= longest; ++n) {
      log_[n] = std::log(static_cast<double>(n));
      log_factorial_[n] = log_factorial_[n - 1] + log_[n];
    }
  }

  [[nodiscard]] Split best_split(Values values) const {
    const std::size_t n = values.size();
    const std::vector<double> ranks = scaled_ranks(values);
    const std::vector<double> gains = likelihood_gains(ranks);
    std::vector<double> lowest_after = ranks;
    std::vector<double> highest_after = ranks;
    double variance = 0;
    for (std::size_t i = n; i-- > 0;) {
      variance += (ranks[i] - 0.5) * (ranks[i] - 0.5) / static_cast<double>(n - 1);
      lowest_after[i] = std::min(ranks[i], lowest_after[std::min(i + 1, n - 1)]);
      highest_after[i] = std::max(ranks[i], highest_after[std::min(i + 1, n - 1)]);
    }
    Split best;
    double lowest = 1;
    double highest = 0;
    double rank_sum = 0;
    for (std::size_t at = 1; at + shortest_level <= n; ++at) {
      lowest = std::min(lowest, ranks[at - 1]);
      highest = std::max(highest, ranks[at - 1]);
      rank_sum += ranks[at - 1] - 0.5;
      // A change of spread alone is no step: the level must move by two standard errors.
      const double sum_variance =
          variance * static_cast<double>(at * (n - at)) / static_cast<double>(n);
      if (at < shortest_level || rank_sum * rank_sum <= 4 * sum_variance) continue;
      // Splits near an end are many and nearly independent, so they give most false steps.
      const double balance = log_[at] + log_[n - at] - 2 * (log_[n] - log_[2]);
      double score = likelihood_weight * gains[at] + balance;
      if (highest < lowest_after[at] || lowest > highest_after[at]) {
        // The two parts don't overlap. The exact odds against that can find a step within the last
        // few runs.
        const double orders = log_factorial_[n] - log_factorial_[at] - log_factorial_[n - at];
        score = std::max(score, orders - separation_penalty);
      }
      if (score > best.score) best = {at, score};
    }
    return best;
  }

 private:
  [[nodiscard]] double binomial_log_likelihood(std::size_t below, std::size_t count) const {
    const auto term = [&](std::size_t n) { return static_cast<double>(n) * log_[n]; };
    return term(below) + term(count - below) - term(count);
  }

  /// For each split, how much better two distributions fit than one, averaged over the quantiles.
  [[nodiscard]] std::vector<double> likelihood_gains(const std::vector<double>& ranks) const {
    const std::size_t n = ranks.size();
    std::vector<double> gains(n);
    for (int quantile = 1; quantile <= quantile_count; ++quantile) {
      const double cut = quantile / (quantile_count + 1.0);
      const std::size_t all = std::ranges::count_if(ranks, [&](double rank) { return rank < cut; });
      const double unsplit = binomial_log_likelihood(all, n);
      std::size_t below = 0;
      for (std::size_t at = 1; at < n; ++at) {
        below += ranks[at - 1] < cut ? 1 : 0;
        gains[at] += (binomial_log_likelihood(below, at) +
                      binomial_log_likelihood(all - below, n - at) - unsplit) /
                     quantile_count;
      }
    }
    return gains;
  }

  std::vector<double> log_;
  std::vector<double> log_factorial_;
};

/// The distance from the median within which nine values in ten lie. The values before `at` and
/// those from it on each have their own median.
double reach_of_noise(Values values, std::size_t at) {
  std::vector<double> distances;
  for (const Values part : {values.first(at), values.subspan(at)}) {
    const double level = median({part.begin(), part.end()});
    for (const double value : part) distances.push_back(std::abs(value - level));
  }
  std::ranges::sort(distances);
  return distances[distances.size() * 9 / 10];
}

/// For each index, the probability that the step is there, from kernel densities of the values
/// before and after `at`. The noise of shared machines has several peaks, which a median would
/// miss.
std::vector<double> step_probabilities(Values values, std::size_t at) {
  constexpr double rank_bandwidth = 0.05;
  constexpr double floor_weight = 0.005;
  const std::size_t n = values.size();
  const std::vector<double> ranks = scaled_ranks(values);
  // Ranks hide the gap of a large step, so the distance in value counts too.
  const double value_bandwidth = 3 * reach_of_noise(values, at);
  std::vector<std::array<double, 2>> densities(n, {floor_weight, floor_weight});
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double gap = values[i] == values[j] ? 0 : (values[i] - values[j]) / value_bandwidth;
      const double distance = std::abs(ranks[i] - ranks[j]) / rank_bandwidth + gap * gap;
      const double weight = distance < 12 ? std::exp(-distance) : 0;
      densities[i][j >= at ? 1 : 0] += weight;
      densities[j][i >= at ? 1 : 0] += weight;
    }
  }
  std::vector<double> odds(n);
  for (std::size_t i = 0; i + 1 < n; ++i) {
    // Each value is left out of the density that it is judged by.
    const auto others_before = static_cast<double>(i < at ? at - 1 : at);
    const double others_after = static_cast<double>(n - 1) - others_before;
    odds[i + 1] =
        odds[i] + std::log(densities[i][0] / others_before * others_after / densities[i][1]);
  }
  const auto allowed = std::span(odds).subspan(shortest_level, n - 2 * shortest_level + 1);
  const double peak = std::ranges::max(allowed);
  std::vector<double> probabilities(n);
  double total = 0;
  for (std::size_t i = shortest_level; i + shortest_level <= n; ++i) {
    total += probabilities[i] = std::exp(odds[i] - peak);
  }
  for (double& probability : probabilities) probability /= total;
  return probabilities;
}

/// Settles where a step lies that was found near `at`, in the interval from `begin` to `end`.
ChangePoint locate_step(Values series, std::size_t begin, std::size_t at, std::size_t end) {
  constexpr std::size_t neighbours = 80;
  constexpr double tail = 0.025;
  begin = std::max(begin, at - std::min(at, neighbours));
  const Values values = series.subspan(begin, std::min(end, at + neighbours) - begin);
  at -= begin;
  std::vector<double> probabilities;
  for (std::size_t round = 0, assumed = 0; round < 2 && at != assumed; ++round) {
    assumed = at;
    probabilities = step_probabilities(values, at);
    // Take the index that is most likely to be within two of the step. The weights break near ties
    // in favour of the exact index.
    double best = 0;
    for (std::size_t i = shortest_level; i + shortest_level <= values.size(); ++i) {
      const double* const p = &probabilities[i];
      const double near = p[0] + 0.9 * (p[-1] + p[1]) + 0.8 * (p[-2] + p[2]);
      if (near > best) std::tie(best, at) = std::pair(near, i);
    }
  }
  std::partial_sum(probabilities.begin(), probabilities.end(), probabilities.begin());
  const auto quantile = [&](double share) -> std::size_t {
    return std::ranges::lower_bound(probabilities, share) - probabilities.begin();
  };
  return {begin + at, begin + std::min(at, quantile(tail)),
          begin + std::max(at, quantile(1 - tail))};
}

struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The best step among overlapping intervals of every length, if it clears its threshold.
std::optional<ChangePoint> strongest_step(Values series, Stretch whole, const SplitScorer& scorer) {
  const std::size_t n = whole.end - whole.begin;
  const double relief = n < series.size() ? relief_after_first_step : 0;
  Split best;
  Stretch best_interval;
  for (int layer = 0; best.score < decisive_lead; ++layer) {
    const double parts = std::pow(2, layer / 2.0);
    const auto length = static_cast<std::size_t>(std::lround(static_cast<double>(n) / parts));
    if (length < 2 * shortest_level) break;
    const auto count = static_cast<std::size_t>(2 * std::ceil(parts) - 1);
    const double threshold =
        base_threshold - relief +
        threshold_growth * std::log(std::log(std::max(static_cast<double>(length), 16.0))) +
        (layer == 0 ? 0 : subinterval_penalty + std::log(static_cast<double>(count)));
    // No split scores more than a perfect one in the middle.
    if (threshold > static_cast<double>(length) * std::numbers::ln2) break;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t begin =
          whole.begin + (n - length) * i / std::max<std::size_t>(count - 1, 1);
      const Split split = scorer.best_split(series.subspan(begin, length));
      if (split.score - threshold <= best.score) continue;
      best = {begin + split.at, split.score - threshold};
      best_interval = {begin, begin + length};
    }
  }
  if (best.score == 0) return std::nullopt;
  return locate_step(series, best_interval.begin, best.at, best_interval.end);
}

}  // namespace

std::vector<ChangePoint> find_change_points(std::span<const double> values) {
  const SplitScorer scorer(values.size());
  std::vector<ChangePoint> found;
  std::vector<Stretch> open = {{0, values.size()}};
  while (!open.empty()) {
    const Stretch stretch = open.back();
    open.pop_back();
    if (const auto step = strongest_step(values, stretch, scorer)) {
      found.push_back(*step);
      open.push_back({stretch.begin, step->index});
      open.push_back({step->index, stretch.end});
    }
  }
  std::ranges::sort(found, {}, &ChangePoint::index);
  return found;
}

std::vector<ChangePoint> find_exact_changes(std::span<const double> values) {
  std::vector<ChangePoint> found;
  for (std::size_t at = 1; at < values.size(); ++at) {
    if (values[at] == values[at - 1]) continue;
    if (at + 1 < values.size() && values[at + 1] == values[at - 1]) {
      ++at;
    } else {
      found.push_back({at, at, at});
    }
  }
  return found;
}

}  // namespace benchgate::stats
