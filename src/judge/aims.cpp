#include "judge/aims.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/unit.h"

namespace benchgate::judge {
namespace {

/// How far the farther end of the interval lies from the estimate.
std::optional<double> reach_of(const PairedChange& change) {
  if (!change.low || !change.high) return std::nullopt;
  return std::max(change.estimate - *change.low, *change.high - change.estimate);
}

/// Whether, at this change of the figure, the time for its work has fallen by the share.
bool has_fallen_by(double share, const Metric& metric, double change) {
  return metric.better == Better::higher ? (1 + change) * (1 - share) >= 1 : change <= -share;
}

}  // namespace

bool Aims::need_more_of(const Figure& figure) const {
  if (!figure.paired) return false;
  const PairedChange& change = *figure.paired;
  const std::optional<double> reach = reach_of(change);
  if (!reach) return ask_for_size() || (of_gains && figure.is_proved_gain());
  if (precision && *reach > *precision) return true;
  return must_be_faster(figure) &&
         has_fallen_by(faster_by.value_or(0), figure.metric, change.low.value_or(0)) !=
             has_fallen_by(faster_by.value_or(0), figure.metric, change.high.value_or(0));
}

std::optional<Reason> Aims::remark_on(const Figure& figure) const {
  if (!precision || !figure.paired) return std::nullopt;
  const std::optional<double> reach = reach_of(*figure.paired);
  if (reach && *reach <= *precision) return Reason{Why::precise, {format_percent(*precision)}};
  return Reason{Why::imprecise,
                {format_percent(*precision),
                 reach ? fmt::format("{:.2f}%", std::ceil(*reach * 1e4) / 100) : "no bound"}};
}

bool Aims::must_be_faster(const Figure& figure) const {
  return faster_by && is_speed(figure.metric) && !figure.only_for_show() &&
         figure.verdict != Verdict::gone && !figure.has(Why::follows_time);
}

bool Aims::is_fast_enough(const Figure& figure) const {
  if (!faster_by || !figure.passed() || !figure.paired) return false;
  const std::optional<double>& least_gain =
      figure.metric.better == Better::higher ? figure.paired->low : figure.paired->high;
  return least_gain && has_fallen_by(*faster_by, figure.metric, *least_gain);
}

}  // namespace benchgate::judge
