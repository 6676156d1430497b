#include "judge/stored_rule.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/derived_rates.h"
#include "judge/verdict.h"
#include "model/count_methods.h"
#include "model/figure_index.h"
#include "model/renamed_rows.h"
#include "model/text.h"

namespace benchgate::judge {
namespace {

/// The yardstick's jobs vary by less than this on one busy host.
constexpr double least_host_factor = 1.5;

/// An empty field is unknown and matches any other.
bool both_known_and_differ(const std::string& a, const std::string& b) {
  return !a.empty() && !b.empty() && a != b && lowercase(a) != lowercase(b);
}

bool depends_on_machine(const Metric& metric) {
  if (is_portable_method(metric.method)) return false;
  return is_speed(metric) || !metric.method.empty() || metric.name == "instructions" ||
         metric.name == "cycles";
}

/// Unless a benchmark gives such a row, as a SUM may.
bool is_total_of_spreadsheet(const Figure& stored) {
  static const std::vector<std::string> names = {"total", "totals", "total:", "grand total", "sum"};
  return !stored.metric.method.starts_with("sum") &&
         std::ranges::count(names, lowercase(stored.row)) > 0;
}

Reason why_foreign(const Origin& now, const Origin& stored) {
  if (both_known_and_differ(now.config, stored.config)) {
    return {Why::other_config, {stored.config, now.config}};
  }
  return {Why::other_machine, {stored.machine, now.machine}};
}

}  // namespace

void judge_against(Results& now, const Results& baseline) {
  const FigureIndex index(baseline.figures);
  const auto doubts = doubts_about_namesakes(baseline.figures, now.figures);
  for (Figure& figure : now.figures) {
    const Figure* const stored = index.find(figure);
    Counterpart counterpart;
    if (stored != nullptr && stored->value) counterpart = counterpart_in(*stored, figure.metric);
    if (doubts.contains(figure.row)) counterpart = {.obstacle = doubts.at(figure.row)};
    figure.baseline = counterpart.value;
    if (figure.baseline && is_foreign(figure, now.origin, baseline.origin)) {
      counterpart.obstacle = why_foreign(now.origin, baseline.origin);
    }
    judge(figure, counterpart.obstacle);
    if (figure.verdict == Verdict::error || !figure.baseline) continue;
    if (figure.verdict == Verdict::regressed) figure.reasons.push_back({Why::worse_than_baseline});
    if (figure.verdict == Verdict::changed) {
      figure.reasons.push_back(
          {figure.value > figure.baseline ? Why::count_rose : Why::count_fell});
    }
    if (both_known_and_differ(now.origin.compiler, baseline.origin.compiler)) {
      figure.reasons.push_back(
          {Why::other_compiler, {baseline.origin.compiler, now.origin.compiler}});
    }
    allow_for_slower_host(figure, now.origin.yardstick, baseline.origin.yardstick);
  }
  follow_times(now.figures);
}

bool may_be_the_hosts_fault(const Figure& figure) {
  return figure.verdict == Verdict::regressed && is_speed(figure.metric);
}

void allow_for_slower_host(Figure& figure, const Yardstick& now, const Yardstick& stored) {
  if (!may_be_the_hosts_fault(figure) || !(figure.value > 0) || !(figure.baseline > 0)) return;
  // No single factor describes a host, and the figure may follow any of the jobs.
  std::pair<double, std::string> slowest;
  for (const auto& [job, before] : stored) {
    if (now.contains(job)) slowest = std::max(slowest, {now.at(job) / before, job});
  }
  const double host = slowest.first;
  const bool is_rate = figure.metric.better == Better::higher;
  const double expected = *figure.baseline * (is_rate ? 1 / host : host);
  if (host < least_host_factor || is_beyond(figure.metric, expected, *figure.value,
                                            {figure.limits.tolerance, figure.limits.min_delta})) {
    return;
  }
  const double own = is_rate ? *figure.baseline / *figure.value : *figure.value / *figure.baseline;
  withdraw_red(figure, {Why::slower_host,
                        {fmt::format("{:.2f}", own), fmt::format("{:.2f}", host), slowest.second}});
}

std::vector<Figure> gone_figures(const Results& now, const Results& baseline,
                                 const FigurePredicate& expected) {
  const FigureIndex index(now.figures);
  std::vector<Figure> gone;
  for (const Figure& stored : baseline.figures) {
    if (!stored.value || index.find(stored) != nullptr || (expected && !expected(stored))) continue;
    if (is_total_of_spreadsheet(stored)) continue;
    gone.push_back({{.suite = stored.suite,
                     .benchmark = stored.benchmark,
                     .row = stored.row,
                     .metric = stored.metric},
                    {.limits = stored.limits, .baseline = stored.value},
                    {.verdict = Verdict::gone}});
  }
  return gone;
}

bool is_foreign(const Figure& figure, const Origin& now, const Origin& stored) {
  if (figure.metric.better == Better::exact) return false;
  return both_known_and_differ(now.config, stored.config) ||
         (both_known_and_differ(now.machine, stored.machine) && depends_on_machine(figure.metric));
}

}  // namespace benchgate::judge
