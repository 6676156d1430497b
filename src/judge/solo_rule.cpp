#include "judge/solo_rule.h"

#include <algorithm>
#include <cmath>

#include "judge/verdict.h"
#include "model/figure_index.h"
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
    if (entry.obstacle) throw OutOfTrials{*entry.obstacle};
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

}  // namespace benchgate::judge
