#include "judge/pairs.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stats/betting.h"
#include "stats/summary.h"

namespace benchgate::judge {
namespace {

double worse_sign(const Metric& metric) { return metric.better == Better::higher ? -1 : 1; }

/// Most verdicts are passes, so the test for a pass bets to end soon. The test for a red bets to
/// catch close cases.
stats::Wager wager_on(Position position, const Boundary& boundary) {
  const bool red = position == Position::beyond;
  return {boundary.share_of_risk * (red ? boundary.false_red_rate : error_rate),
          red ? stats::Stakes::patient : stats::Stakes::bold,
          boundary.of_mean ? stats::Reach::farthest : stats::Reach::typical, boundary.fewest_pairs};
}

/// How far each pair lies from the boundary, counted positive towards `position`.
std::vector<double> leads_of(const Figure& figure, const Boundary& boundary, Position position) {
  std::vector<double> leads;
  for (std::size_t pair = 0; pair < figure.samples.size(); ++pair) {
    double over = excess(figure.metric, figure.baseline_samples[pair], figure.samples[pair],
                         {boundary.tolerance, boundary.min_delta});
    if (over == 0) over = boundary.strict ? 0.0 : -0.0;
    leads.push_back(position == Position::beyond ? over : -over);
  }
  return leads;
}

bool proves(Position position, const Figure& figure, const Boundary& boundary) {
  return stats::wins(wager_on(position, boundary), leads_of(figure, boundary, position));
}

/// One end of the interval, as a change: the last tolerance for which the pairs would still prove
/// this position. `changes` are those of the pairs, sorted.
std::optional<double> end_of_interval(Position position, const Figure& figure,
                                      const Boundary& boundary,
                                      const std::vector<double>& changes) {
  const double sign = worse_sign(figure.metric);
  const auto holds = [&](double tolerance) {
    std::vector<double> leads;
    for (std::size_t pair = 0; pair < figure.samples.size(); ++pair) {
      const double before = figure.baseline_samples[pair];
      const double over = sign * (figure.samples[pair] - before) - tolerance * std::abs(before);
      leads.push_back(position == Position::beyond ? over : -over);
    }
    return stats::wins(wager_on(position, boundary), leads);
  };
  // So far away that every pair wins in full.
  const double far = 100 * (1 + std::max(-changes.front(), changes.back()));
  double proved = position == Position::beyond ? -far : far;
  double unproved = -proved;
  if (!std::isfinite(far) || !holds(proved)) return std::nullopt;
  // The first try is the figure's own limit, so that the interval agrees with the verdict.
  for (double middle = boundary.tolerance; std::abs(proved - unproved) > 1e-12 * far;
       middle = (proved + unproved) / 2) {
    (holds(middle) ? proved : unproved) = middle;
  }
  return sign * proved;
}

double relative_change(double before, double candidate) {
  return candidate == before ? 0 : (candidate - before) / std::abs(before);
}

constexpr double stall_factor = 1.5;
/// Rarer stalls would take too many pairs to tell from the machine's.
constexpr long most_pairs_for_a_stall = 20;

}  // namespace

bool is_beyond(const Metric& metric, double before, double candidate, const Boundary& boundary) {
  const double over = excess(metric, before, candidate, {boundary.tolerance, boundary.min_delta});
  return boundary.strict ? over >= 0 : over > 0;
}

bool leans_beyond(const Figure& figure, const Boundary& boundary) {
  const std::vector<double> leads = leads_of(figure, boundary, Position::beyond);
  if (boundary.of_mean) return stats::mean(leads) > 0;
  return 2 * std::ranges::count_if(leads, [](double lead) { return !std::signbit(lead); }) >
         std::ssize(leads);
}

Position side_of(const Figure& figure, const Boundary& boundary) {
  for (const Position position : {Position::beyond, Position::within}) {
    if (proves(position, figure, boundary)) return position;
  }
  return Position::undecided;
}

bool is_probably_beyond(const Figure& figure, const Boundary& boundary) {
  Boundary half = boundary;
  half.tolerance /= 2;
  half.min_delta /= 2;
  return !boundary.strict && leans_beyond(figure, boundary) &&
         proves(Position::beyond, figure, half);
}

std::size_t pairs_to_prove(Position position, const Boundary& boundary) {
  return stats::samples_needed(wager_on(position, boundary));
}

void estimate_change(Figure& figure, const std::string& method, const Boundary& boundary) {
  const auto centre = [&](const std::vector<double>& values) {
    return boundary.of_mean ? stats::mean(values) : stats::median(values);
  };
  figure.value = centre(figure.samples);
  figure.baseline = centre(figure.baseline_samples);
  figure.stddev.reset();
  std::vector<double> changes;
  for (std::size_t pair = 0; pair < figure.samples.size(); ++pair) {
    changes.push_back(relative_change(figure.baseline_samples[pair], figure.samples[pair]));
  }
  std::ranges::sort(changes);
  const double estimate =
      boundary.of_mean ? relative_change(*figure.baseline, *figure.value) : stats::median(changes);
  // A reference of 0 leaves a change with no percentage.
  if (!std::isfinite(estimate)) return;
  // When the machine drifts, the two medians can point the other way than the pairs do.
  if (estimate * relative_change(*figure.baseline, *figure.value) < 0 && estimate > -1)
    figure.baseline = *figure.value / (1 + std::copysign(1.0, *figure.value) * estimate);
  figure.paired = {.method = method,
                   .pairs = static_cast<int>(changes.size()),
                   .estimate = estimate,
                   .low = end_of_interval(Position::beyond, figure, boundary, changes),
                   .high = end_of_interval(Position::within, figure, boundary, changes)};
  std::optional<double>& low = figure.paired->low;
  std::optional<double>& high = figure.paired->high;
  if (worse_sign(figure.metric) < 0) std::swap(low, high);
  // An end that early pairs proved stays proved, even if the estimate later drifts past it.
  if (low) low = std::min(*low, estimate);
  if (high) high = std::max(*high, estimate);
}

bool proves_gain(const Figure& figure, Boundary boundary) {
  Figure reversed = figure;
  reversed.metric.better = worse_sign(figure.metric) > 0 ? Better::higher : Better::lower;
  boundary.tolerance = figure.limits.tolerance;
  boundary.min_delta = figure.limits.min_delta;
  boundary.strict = false;
  // Sampling stops as soon as a pass is proved, so a gain is tested with the same quick wager.
  return stats::wins(wager_on(Position::within, boundary),
                     leads_of(reversed, boundary, Position::beyond));
}

std::vector<int> stalls_in(const Figure& figure) {
  const std::size_t pairs = figure.baseline_samples.size();
  std::vector<int> stalls(pairs);
  const auto is_positive = [](double value) { return value > 0; };
  if (pairs == 0 || !is_speed(figure.metric) || !std::ranges::all_of(figure.samples, is_positive) ||
      !std::ranges::all_of(figure.baseline_samples, is_positive)) {
    return stalls;
  }
  std::vector<double> slowdowns;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const double growth = std::log(figure.samples[pair] / figure.baseline_samples[pair]);
    slowdowns.push_back(figure.metric.better == Better::higher ? -growth : growth);
  }
  const double usual = stats::median(slowdowns);
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const double gap = std::abs(figure.samples[pair] - figure.baseline_samples[pair]);
    if (std::abs(slowdowns[pair] - usual) > std::log(stall_factor) &&
        gap >= figure.limits.min_delta) {
      stalls[pair] = slowdowns[pair] > usual ? 1 : -1;
    }
  }
  return stalls;
}

std::optional<Reason> lopsided_stalls(const Figure& figure) {
  const std::vector<int> stalls = stalls_in(figure);
  for (const int side : {1, -1}) {
    std::vector<double> leads;
    for (const int stall : stalls) {
      if (stall != 0) leads.push_back(stall * side);
    }
    if (!stats::wins({error_rate, stats::Stakes::bold}, leads)) continue;
    const auto count = [&](int stall) { return std::to_string(std::ranges::count(stalls, stall)); };
    return Reason{side > 0 ? Why::more_slow_runs : Why::fewer_slow_runs,
                  {count(1), count(-1), std::to_string(stalls.size())}};
  }
  return std::nullopt;
}

int suspected_of_stalls(const Figure& figure) {
  const std::vector<int> stalls = stalls_in(figure);
  const long lead = std::accumulate(stalls.begin(), stalls.end(), 0L);
  if (std::abs(lead) * most_pairs_for_a_stall <= std::ssize(stalls) || lopsided_stalls(figure)) {
    return 0;
  }
  return lead > 0 ? 1 : -1;
}

}  // namespace benchgate::judge
