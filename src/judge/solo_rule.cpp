#include "judge/solo_rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/verdict.h"
#include "model/count_methods.h"
#include "model/row_matching.h"
#include "model/text.h"
#include "stats/summary.h"

namespace benchgate::judge {
namespace {

/// Told from the first trial: whether the program has repeated each of its timed cases itself.
bool repeats_itself(const std::vector<Readings::Entry>& entries) {
  bool any = false;
  for (const Readings::Entry& entry : entries) {
    const bool repeated = entry.figure.samples.size() != 1 || entry.figure.stddev;
    if (!repeated && entry.figure.metric.unit == "ms") return false;
    any |= repeated;
  }
  return any;
}

double statistic_of(const std::vector<double>& samples, std::optional<Statistic> statistic) {
  if (statistic == Statistic::min) return std::ranges::min(samples);
  return statistic == Statistic::mean ? stats::mean(samples) : stats::median(samples);
}

void summarise(Figure& figure, const Column& column, long trials, bool drop_outliers) {
  if (figure.samples.empty()) return;
  if (drop_outliers) {
    const std::size_t taken = figure.samples.size();
    figure.samples = stats::without_outliers(figure.samples);
    figure.outliers_dropped = static_cast<int>(taken - figure.samples.size());
  }
  // A single report's own value and spread may come from more than the samples that it shows.
  const bool as_reported = trials == 1 && figure.value;
  if (!as_reported || column.statistic)
    figure.value = statistic_of(figure.samples, column.statistic);
  if (figure.metric.better == Better::exact) return;
  if (figure.samples.size() > 1 && !(as_reported && figure.stddev)) {
    figure.stddev = stats::stddev(figure.samples);
  }
  if (column.max_stddev && !figure.only_for_show()) {
    figure.settled = figure.stddev &&
                     *figure.stddev <= *column.max_stddev * std::abs(stats::mean(figure.samples));
  }
}

/// The yardstick's jobs vary by less than this on one busy host.
constexpr double least_host_factor = 1.5;

bool depends_on_machine(const Metric& metric) {
  if (is_portable_method(metric.method)) return false;
  return is_speed(metric) || !metric.method.empty() || metric.name == "instructions" ||
         metric.name == "cycles";
}

/// Whether the stored row is a total that a spreadsheet added. No benchmark gives such a row, so it
/// is never `gone`. The row of a SUM is not one.
bool is_total_of_spreadsheet(const Figure& stored) {
  static const std::vector<std::string> names = {"total", "totals", "total:", "grand total", "sum"};
  return !stored.metric.is_sum() && std::ranges::count(names, lowercase(stored.row)) > 0;
}

Reason why_foreign(const Origin& candidate, const Origin& stored) {
  if (Origin::differ(candidate.config, stored.config)) {
    return {Why::other_config, {stored.config, candidate.config}};
  }
  return {Why::other_machine, {stored.machine, candidate.machine}};
}

}  // namespace

bool SoloRule::wants_more(Readings& readings) {
  const Sampling& sampling = source_.sampling;
  const long trials = readings.trials();
  if (trials == 1) {
    round_length_ =
        sampling.trials.value_or(repeats_itself(readings.entries()) ? 1 : usual_trials_);
  }
  const long round = (trials - 1) / round_length_ + 1;
  if (progress_) progress_(trials, round * round_length_);
  if (trials % round_length_ != 0) return true;

  std::vector<Figure> figures;
  for (const Readings::Entry& entry : readings.entries()) {
    Figure& figure = figures.emplace_back(readings.figure_of(entry));
    summarise(figure, source_.column_of(figure), trials, /*drop_outliers=*/round > 1);
  }
  if (round < sampling.max_rounds && !std::ranges::all_of(figures, &Figure::settled)) return true;

  if (judge_) {
    judge_(figures);
  } else {
    for (Figure& figure : figures) judge(figure);
  }
  keep_best(std::move(figures));
  readings = Readings();
  return std::ranges::count(best_, Verdict::regressed, &Figure::verdict) > 0 &&
         retries_++ < sampling.retries;
}

std::vector<Figure> SoloRule::verdicts(Readings& readings) {
  for (const Readings::Entry& entry : readings.entries()) {
    if (entry.obstacle && best_.empty()) throw OutOfTrials{*entry.obstacle};
  }
  return std::move(best_);
}

void SoloRule::keep_best(std::vector<Figure> figures) {
  if (retries_ == 0) {
    best_ = std::move(figures);
    return;
  }
  const FigureIndex index(figures);
  for (Figure& kept : best_) {
    const Figure* const again = index.find(kept);
    if (again == nullptr) continue;
    const bool better = kept.metric.better == Better::higher ? again->value > kept.value
                                                             : again->value < kept.value;
    if (again->verdict == Verdict::error ||
        (kept.verdict == Verdict::regressed && again->value && (better || again->passed()))) {
      kept = *again;
    }
  }
}

void judge_against(Results& candidate, const Results& baseline) {
  const FigureIndex index(baseline.figures);
  const auto doubts = doubts_about_namesakes(baseline.figures, candidate.figures);
  for (Figure& figure : candidate.figures) {
    const Figure* const stored = index.find(figure);
    Comparand comparand;
    if (stored != nullptr && stored->value) comparand = counterpart_in(*stored, figure.metric);
    if (doubts.contains(figure.row)) comparand = {.obstacle = doubts.at(figure.row)};
    figure.baseline = comparand.value;
    if (figure.baseline && is_foreign(figure, candidate.origin, baseline.origin)) {
      comparand.obstacle = why_foreign(candidate.origin, baseline.origin);
    }
    judge(figure, comparand.obstacle);
    if (figure.verdict == Verdict::error || !figure.baseline) continue;
    if (figure.verdict == Verdict::regressed) figure.reasons.push_back({Why::worse_than_baseline});
    if (figure.verdict == Verdict::changed) {
      figure.reasons.push_back(
          {figure.value > figure.baseline ? Why::count_rose : Why::count_fell});
    }
    if (Origin::differ(candidate.origin.compiler, baseline.origin.compiler)) {
      figure.reasons.push_back(
          {Why::other_compiler, {baseline.origin.compiler, candidate.origin.compiler}});
    }
    allow_for_slower_host(figure, candidate.origin.yardstick, baseline.origin.yardstick);
  }
  follow_times(candidate.figures);
}

bool may_be_the_hosts_fault(const Figure& figure) {
  return figure.verdict == Verdict::regressed && is_speed(figure.metric);
}

void allow_for_slower_host(Figure& figure, const Yardstick& candidate, const Yardstick& stored) {
  if (!may_be_the_hosts_fault(figure) || !(figure.value > 0) || !(figure.baseline > 0)) return;
  // No single factor describes a host, and the figure may follow any of the jobs.
  std::pair<double, std::string> slowest;
  for (const auto& [job, before] : stored) {
    if (candidate.contains(job)) slowest = std::max(slowest, {candidate.at(job) / before, job});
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

std::vector<Figure> gone_figures(const Results& candidate, const Results& baseline,
                                 const FigurePredicate& expected) {
  const FigureIndex index(candidate.figures);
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

bool is_foreign(const Figure& figure, const Origin& candidate, const Origin& stored) {
  if (figure.metric.better == Better::exact) return false;
  return Origin::differ(candidate.config, stored.config) ||
         (Origin::differ(candidate.machine, stored.machine) && depends_on_machine(figure.metric));
}

}  // namespace benchgate::judge
