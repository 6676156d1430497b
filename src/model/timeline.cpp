#include "model/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "model/text.h"

namespace benchgate {

Figure Series::figure(double value) const {
  return {{.suite = suite, .row = row, .metric = metric, .value = value}, {.limits = limits}};
}

void Timeline::add(const Results& run) {
  const std::size_t place = runs_.size();
  runs_.push_back({run.commit, run.unix_time, run.origin, run.dirty});
  for (const Figure& figure : run.figures) {
    if (!figure.value || !is_trusted(figure, run)) continue;
    // Values in other units, or counted another way, would show as a step that no commit made.
    std::string key = figure_key(figure) + '\0' + figure.metric.unit + '\0' + figure.metric.method;
    const auto [entry, is_new] = series_by_key_.try_emplace(std::move(key), series_.size());
    if (is_new) series_.push_back({figure.suite, figure.row, figure.metric});
    Series& series = series_[entry->second];
    if (!is_new && series.runs.back() == place) continue;
    series.metric.better = figure.metric.better;
    series.limits = figure.limits;
    if (!figure.benchmark.empty()) series.benchmark = figure.benchmark;
    latest_run_by_suite_[figure.suite] = place;
    series.runs.push_back(place);
    series.values.push_back(*figure.value);
  }
}

bool Timeline::is_current(const Series& series) const {
  const std::size_t own = series.runs.back();
  const std::size_t latest = latest_run_by_suite_.at(series.suite);
  // Parts of a suite may be stored as runs of their own.
  return own == latest || (!runs_[own].commit.empty() && runs_[own].commit == runs_[latest].commit);
}

bool is_trusted(const Figure& figure, const Results& run) {
  const auto refuses = [&](const GuardResult& guard) {
    return !guard.passed && guard.suite == figure.suite;
  };
  return figure.value && figure.verdict != Verdict::error &&
         std::ranges::none_of(run.guards, refuses);
}

std::string figure_key(const Figure& figure) {
  return figure.suite + '\0' + plain_name(figure.row) + '\0' + figure.metric.name;
}

std::string format_date(std::int64_t unix_time) {
  using namespace std::chrono;
  const sys_seconds time{seconds(std::clamp<std::int64_t>(unix_time, 0, latest_unix_time))};
  const year_month_day date(floor<days>(time));
  const hh_mm_ss clock(time - floor<days>(time));
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count());
}

}  // namespace benchgate
