#include "judge/stalls.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "judge/error_budget.h"
#include "stats/betting.h"
#include "stats/summary.h"

namespace benchgate::judge {
namespace {

constexpr double stall_factor = 1.5;
/// Rarer stalls would take too many pairs to tell from the machine's.
constexpr long most_pairs_for_a_stall = 20;

}  // namespace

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
