#include "judge/growth.h"

#include <algorithm>
#include <cmath>

namespace benchgate::judge {
namespace {

using enum GrowthFinding::Result;

/// The most that a count's limit can be. A hash table that doubles when it is full costs up to
/// twice as much an item at one size as at another, and that must pass.
constexpr double largest_count_limit = 2.2;
/// The limit lies between the allowed growth and one that is n times as fast. These say how far
/// along, on a logarithmic scale.
constexpr double way_for_counts = 0.5;
constexpr double way_for_times = 0.7;
/// The largest size is divided by these to get smaller ones. They are powers of two, so that a hash
/// table is equally full at all three sizes.
constexpr double wide_span = 8;
constexpr double widest_span = 32;
/// A constant cost may take one step, of up to this factor.
constexpr double largest_step = 1.5;

double curve(Growth growth, double n) {
  switch (growth) {
    case Growth::constant: return 1;
    case Growth::log_n: return std::log2(n);
    case Growth::n: return n;
    case Growth::n_log_n: return n * std::log2(n);
    case Growth::n_squared: return n * n;
    case Growth::n_cubed: return n * n * n;
  }
  return 1;
}

bool rises(const CostAtSize& from, const CostAtSize& to) {
  return to.cost - from.cost >= std::max(from.noise, to.noise);
}

GrowthFinding judge_constant(const CostAtSize& first, const CostAtSize& last, bool is_time,
                             const CostsAt& costs_at) {
  const auto finding = [&](bool grew) {
    return GrowthFinding{grew ? fails : holds, first, first, last};
  };
  if (last.cost - last.noise > largest_step * first.cost) return finding(true);
  if (is_time || !rises(first, last)) return finding(false);
  // A long start-up can hide growth in a small share of the cost. So test a size in between: growth
  // rises in both halves of the range, and a single step in only one.
  const double half = std::ceil(std::max(last.size / 2, (3 * first.size + last.size) / 4));
  const std::vector<CostAtSize> middle = costs_at({half});
  return finding(middle.empty() || (rises(first, middle[0]) && rises(middle[0], last)));
}

/// Only differences count, so start-up cancels. A time gets more room than a count, since caches
/// make large sizes slower.
GrowthFinding compare_gains(const std::vector<CostAtSize>& costs, Growth allowed, bool is_time) {
  const CostAtSize& first = costs.front();
  const CostAtSize& middle = costs[(costs.size() - 1) / 2];
  const CostAtSize& last = costs.back();
  // What the larger sizes add, over what the smaller ones do.
  const auto ratio_of = [&](auto cost) {
    return (cost(last.size) - cost(middle.size)) / (cost(middle.size) - cost(first.size));
  };
  const double expected = ratio_of([&](double n) { return curve(allowed, n); });
  const double of_faster = ratio_of([&](double n) { return n * curve(allowed, n); }) / expected;
  const double limit = is_time ? std::pow(of_faster, way_for_times)
                               : std::min(std::pow(of_faster, way_for_counts), largest_count_limit);
  const double early = std::max(middle.cost - first.cost, 0.0);
  const double late = std::max(last.cost - middle.cost, 0.0);
  const double early_noise = std::max(first.noise, middle.noise);
  const double excess = late / std::max(early, early_noise) / expected;
  const bool too_fast = late - last.noise > limit * expected * (early + early_noise);
  const bool is_clear = is_time ? early > early_noise && excess <= limit
                                : late <= std::max(last.noise, limit * expected * early);
  const auto otherwise = is_clear ? holds : too_small_to_tell;
  return {too_fast ? fails : otherwise, first, middle, last, excess, limit};
}

}  // namespace

GrowthFinding judge_growth(const std::vector<CostAtSize>& costs, Growth allowed, bool is_time,
                           const CostsAt& costs_at) {
  const CostAtSize& last = costs.back();
  if (allowed == Growth::constant) return judge_constant(costs.front(), last, is_time, costs_at);
  const GrowthFinding given =
      costs.size() > 2 ? compare_gains(costs, allowed, is_time) : GrowthFinding{too_small_to_tell};
  // A count near its limit is checked again over a wider span. A time is not, since caches alone
  // bring times near the limit.
  const bool is_plain = is_time || given.excess * given.excess <= given.limit;
  if (given.result == holds && is_plain && last.size >= wide_span * costs.front().size)
    return given;

  const double small = std::ceil(last.size / widest_span);
  const double middle = std::max(std::ceil(last.size / wide_span), small + 1);
  if (middle >= last.size) return given;
  std::vector<CostAtSize> wide = costs_at({small, middle});
  if (wide.empty()) return given;
  wide.push_back(last);
  const GrowthFinding found = compare_gains(wide, allowed, is_time);
  return found.result == too_small_to_tell && given.result == holds ? given : found;
}

}  // namespace benchgate::judge
