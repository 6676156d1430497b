#include "judge/trends.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

#include "model/text.h"
#include "stats/change_points.h"
#include "stats/creep.h"
#include "stats/summary.h"

namespace benchgate::judge {
namespace {

/// A step's size is that of the medians of this many values on either side, at most.
constexpr std::size_t values_for_a_level = 20;

Trends trends_of_values(std::span<const double> values, bool exact) {
  auto points = exact ? stats::find_exact_changes(values) : stats::find_change_points(values);
  Trends trends;
  if (!exact) {
    for (const auto& [first, last, before, after] : stats::extract_ramps(values, points)) {
      trends.creeps.push_back({0, first, first, last, before, after});
    }
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t at = points[i].index;
    const std::size_t begin = i == 0 ? 0 : points[i - 1].index;
    const std::size_t end = i + 1 == points.size() ? values.size() : points[i + 1].index;
    const auto is_beside_creep = [&](const Shift& creep) {
      return creep.from < end && creep.to >= begin;
    };
    const std::size_t reach = exact ? 1
                              : std::ranges::any_of(trends.creeps, is_beside_creep)
                                  ? 3
                                  : values_for_a_level;
    const auto before = values.subspan(begin, at - begin).last(std::min(reach, at - begin));
    const auto after = values.subspan(at, std::min(reach, end - at));
    const Shift step = {0,
                        at,
                        points[i].earliest - 1,
                        points[i].latest,
                        stats::median({before.begin(), before.end()}),
                        stats::median({after.begin(), after.end()})};
    if (step.before != step.after) trends.steps.push_back(step);
  }
  return trends;
}

ShiftKind difference_between(const Origin& a, const Origin& b) {
  if (a.machine != b.machine) return ShiftKind::machine;
  if (lowercase(a.config) != lowercase(b.config)) return ShiftKind::configuration;
  const bool known = !a.compiler.empty() && !b.compiler.empty();
  return known && a.compiler != b.compiler ? ShiftKind::compiler : ShiftKind::code;
}

/// Adds a shift, unless another machine saw the same one: then that one's range narrows.
void add_distinct(std::vector<Shift>& shifts, std::size_t of_other_machines, const Shift& shift) {
  for (Shift& known : std::span(shifts).first(of_other_machines)) {
    const bool same_way = (known.after > known.before) == (shift.after > shift.before);
    if (same_way && known.from < shift.to && shift.from < known.to) {
      known.from = std::max(known.from, shift.from);
      known.to = std::min(known.to, shift.to);
      known.index = std::clamp(std::min(known.index, shift.index),
                               known.from + (shift.index > shift.from ? 1 : 0), known.to);
      return;
    }
  }
  shifts.push_back(shift);
}

class SeriesAnalysis {
 public:
  SeriesAnalysis(const Timeline& timeline, const Series& series)
      : timeline_(timeline), series_(series) {}

  /// Each kind of machine is searched alone, so that a pool of mixed machines hides no step.
  [[nodiscard]] Trends trends() const {
    const bool exact = series_.metric.better == Better::exact;
    std::map<std::string, std::vector<std::size_t>> kinds;
    for (std::size_t i = 0; i < series_.values.size(); ++i) {
      kinds[origin(i).machine + '\0' + lowercase(origin(i).config)].push_back(i);
    }
    Trends all;
    for (const auto& [kind, places] : kinds) {
      std::vector<double> values;
      for (const std::size_t place : places) values.push_back(series_.values[place]);
      const Trends own = trends_of_values(values, exact);
      const auto take = [&, &indices = places](const std::vector<Shift>& found,
                                               std::vector<Shift>& into) {
        const std::size_t earlier = into.size();
        for (Shift shift : found) {
          for (std::size_t* index : {&shift.index, &shift.from, &shift.to})
            *index = indices[*index];
          add_distinct(into, earlier, shift);
        }
      };
      take(own.steps, all.steps);
      take(own.creeps, all.creeps);
    }
    for (Shift& step : all.steps) {
      if (difference_between(origin(step.from), origin(step.to)) == ShiftKind::compiler) {
        step.cause = ShiftKind::compiler;
      }
    }
    if (kinds.size() > 1) add_steps_between_machines(all.steps, exact);
    std::ranges::sort(all.steps, {}, &Shift::index);
    return all;
  }

 private:
  [[nodiscard]] const Origin& origin(std::size_t index) const {
    return timeline_.runs()[series_.runs[index]].origin;
  }

  void add_steps_between_machines(std::vector<Shift>& steps, bool exact) const {
    for (Shift step : trends_of_values(series_.values, exact).steps) {
      const auto overlaps = [&](const Shift& known) {
        return known.from < step.to && step.from < known.to;
      };
      if (std::ranges::any_of(steps, overlaps)) continue;
      for (std::size_t at = step.from + 1; at <= step.to && step.cause == ShiftKind::code; ++at) {
        step.cause = difference_between(origin(at - 1), origin(at));
        if (step.cause != ShiftKind::code)
          step = {0, at, at - 1, at, step.before, step.after, step.cause};
      }
      steps.push_back(step);
    }
  }

  const Timeline& timeline_;
  const Series& series_;
};

/// Counts distinct series, which come in order.
struct SeriesCount {
  std::size_t count = 0;
  std::size_t latest = 0;

  void add(std::size_t series) {
    if (count == 0 || series != latest) ++count;
    latest = series;
  }
};

/// An imported history names no machines, but a new one shows by moving nearly every figure.
void mark_shared_steps(const Timeline& timeline, std::vector<Shift>& steps) {
  constexpr std::size_t fewest_figures = 5;
  constexpr double most = 0.8;
  // Suites may be stored as runs of their own, so figures are counted by commit.
  std::map<std::string_view, std::size_t> first_runs;
  std::vector<std::size_t> commits;
  for (const RunStamp& run : timeline.runs()) {
    const std::size_t first = first_runs.try_emplace(run.commit, commits.size()).first->second;
    commits.push_back(run.commit.empty() ? commits.size() : first);
  }
  std::vector<SeriesCount> measured(commits.size());
  for (std::size_t place = 0; place < timeline.series().size(); ++place) {
    const Series& series = timeline.series()[place];
    if (series.metric.better == Better::exact) continue;
    for (const std::size_t run : series.runs) measured[commits[run]].add(place);
  }
  const auto commit_at = [&](const Shift& step, std::size_t index) {
    return commits[timeline.series()[step.series].runs[index]];
  };
  const auto in_doubt = [&](const Shift& step) {
    const Series& series = timeline.series()[step.series];
    return step.cause == ShiftKind::code && series.metric.better != Better::exact &&
           timeline.runs()[series.runs[step.index]].origin.machine.empty();
  };
  std::vector<SeriesCount> moved(commits.size());
  for (const Shift& step : steps) {
    if (!in_doubt(step)) continue;
    for (std::size_t at = step.from + 1; at <= step.to; ++at)
      moved[commit_at(step, at)].add(step.series);
  }
  for (Shift& step : steps) {
    for (std::size_t at = step.from + 1; at <= step.to && in_doubt(step); ++at) {
      const std::size_t count = moved[commit_at(step, at)].count;
      const auto all = static_cast<double>(measured[commit_at(step, at)].count);
      if (count >= fewest_figures && static_cast<double>(count) >= most * all)
        step.cause = ShiftKind::shared;
    }
  }
}

}  // namespace

std::string_view to_string(ShiftKind cause) {
  constexpr std::array<std::string_view, 5> names = {"code", "machine", "configuration", "compiler",
                                                     "shared"};
  return names[static_cast<std::size_t>(cause)];
}

std::optional<double> Shift::change() const {
  const double share = (after - before) / std::abs(before);
  return std::isfinite(share) ? std::optional(share) : std::nullopt;
}

Trends find_trends(const Timeline& timeline) {
  Trends all;
  for (std::size_t place = 0; place < timeline.series().size(); ++place) {
    const Trends own = SeriesAnalysis(timeline, timeline.series()[place]).trends();
    for (const Shift& step : own.steps) all.steps.emplace_back(step).series = place;
    for (const Shift& creep : own.creeps) all.creeps.emplace_back(creep).series = place;
  }
  mark_shared_steps(timeline, all.steps);
  return all;
}

bool is_gain(const Shift& shift, const Metric& metric) {
  return metric.better == (shift.after > shift.before ? Better::higher : Better::lower);
}

std::string_view direction_of(const Shift& shift, const Metric& metric) {
  if (metric.better != Better::lower && metric.better != Better::higher) return "changed";
  return is_gain(shift, metric) ? "better" : "worse";
}

}  // namespace benchgate::judge
