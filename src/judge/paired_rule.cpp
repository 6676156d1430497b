#include "judge/paired_rule.h"

#include <algorithm>
#include <cmath>

#include "stats/sign_test.h"
#include "stats/summary.h"

namespace benchgate::judge {
namespace {

double worse_sign(const Figure& figure) { return figure.metric.better == Better::higher ? -1 : 1; }

bool pair_is_beyond(const Figure& figure, std::size_t pair, const Boundary& boundary) {
  const double reference = figure.baseline_samples[pair];
  const double worse_by = worse_sign(figure) * (figure.samples[pair] - reference);
  double allowed = boundary.tolerance * std::abs(reference);
  if (boundary.min_delta > 0) allowed = std::max(allowed, boundary.min_delta);
  // Decimals are inexact in binary: 1.1 against 1.0 is 10% and no more.
  const double slack = 1e-12 * std::abs(reference);
  return boundary.strict ? worse_by >= allowed - slack : worse_by > allowed + slack;
}

}  // namespace

std::size_t pairs_beyond(const Figure& figure, const Boundary& boundary) {
  std::size_t beyond = 0;
  for (std::size_t pair = 0; pair < figure.samples.size(); ++pair) {
    if (pair_is_beyond(figure, pair, boundary)) ++beyond;
  }
  return beyond;
}

Side side_of(const Figure& figure, const Boundary& boundary) {
  const std::size_t pairs = figure.samples.size();
  const std::size_t beyond = pairs_beyond(figure, boundary);
  if (stats::sign_test_rejects(beyond, pairs, boundary.false_red_rate)) return Side::beyond;
  return stats::sign_test_rejects(pairs - beyond, pairs, error_rate) ? Side::within
                                                                     : Side::undecided;
}

void estimate_change(Figure& figure, const std::string& method, double false_red_rate) {
  figure.value = stats::median(figure.samples);
  figure.baseline = stats::median(figure.baseline_samples);
  figure.stddev.reset();
  std::vector<double> changes;
  for (std::size_t pair = 0; pair < figure.samples.size(); ++pair) {
    const double difference = figure.samples[pair] - figure.baseline_samples[pair];
    changes.push_back(difference == 0 ? 0 : difference / std::abs(figure.baseline_samples[pair]));
  }
  std::ranges::sort(changes);
  const std::size_t pairs = changes.size();
  // A reference of 0 leaves a change with no percentage.
  if (!std::isfinite(changes[pairs / 2]) || !std::isfinite(changes[(pairs - 1) / 2])) return;
  figure.paired = {method, static_cast<int>(pairs), stats::median(changes)};

  // Each end is the last limit that the test on its side would still reject.
  const bool rise_is_red = worse_sign(figure) > 0;
  if (const auto wins = stats::wins_needed(pairs, rise_is_red ? false_red_rate : error_rate)) {
    if (const double low = changes[pairs - *wins]; std::isfinite(low)) figure.paired->low = low;
  }
  if (const auto wins = stats::wins_needed(pairs, rise_is_red ? error_rate : false_red_rate)) {
    if (const double high = changes[*wins - 1]; std::isfinite(high)) figure.paired->high = high;
  }
}

void judge_pairs(Figure& figure, const Boundary& boundary) {
  const Side side = side_of(figure, boundary);
  if (side == Side::undecided) {
    figure.verdict = Verdict::unjudged;
    figure.add_note(
        "MAX_TIME ran out with the limit still inside the interval; give it more time, or a "
        "tolerance further from the change");
    return;
  }
  figure.verdict = side == Side::beyond ? Verdict::regressed : Verdict::ok;
  if (side == Side::beyond || !figure.paired) return;
  const auto& worst = worse_sign(figure) > 0 ? figure.paired->high : figure.paired->low;
  if (worst && worse_sign(figure) * *worst < -figure.limits.tolerance &&
      std::abs(*figure.value - *figure.baseline) > figure.limits.min_delta) {
    figure.verdict = Verdict::improved;
  }
}

}  // namespace benchgate::judge
