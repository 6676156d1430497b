#include "model/source.h"

#include <algorithm>
#include <array>

#include "model/error.h"
#include "model/text.h"

namespace benchgate {
namespace {

constexpr std::string_view reps_mark = "{reps}";
constexpr std::array<std::string_view, 3> statistic_names = {"median", "mean", "min"};
constexpr std::array<std::string_view, 4> pairing_names = {"auto", "alternate", "lockstep",
                                                           "shared-core"};
constexpr std::array<std::string_view, 4> measure_names = {"wall", "cpu", "peak_memory",
                                                           "instructions"};

template <typename Enum, typename Names>
Enum choice_among(const Names& names, std::string_view text) {
  const auto found = std::ranges::find(names, trim(text));
  if (found == names.end()) {
    fail("'{}' is not one of {}", text, join({names.begin(), names.end()}, ", "));
  }
  return static_cast<Enum>(found - names.begin());
}

Figure blank_figure_of(Measure measure, bool per_repetition) {
  if (measure == Measure::instructions) {
    return {.metric = {"instructions", ""}, .limits = {.tolerance = 0.01}};
  }
  // The kernel counts resident pages in batches, so a small program's peak moves by this much.
  if (measure == Measure::peak_memory) {
    return {.metric = {"peak_kib", "KiB"}, .limits = {.min_delta = 512}};
  }
  return {.metric = {measure == Measure::wall ? "time_ms" : "cpu_ms", "ms", Better::lower,
                     per_repetition ? "slope" : "whole"},
          .limits = {.min_delta = per_repetition ? 0 : 0.1}};
}

/// Times are kept in ms, and rates per second.
void take_unit(const std::string& name, Figure& figure) {
  const Unit unit = parse_unit(name);
  const bool converts = unit.dimension == Dimension::time || unit.dimension == Dimension::rate;
  figure.metric.unit = converts ? unit.base : name;
  if (!converts) return;
  if (figure.value) *figure.value *= unit.scale;
  if (figure.stddev) *figure.stddev *= unit.scale;
  for (double& sample : figure.samples) sample *= unit.scale;
}

void apply_min_delta(const Column& column, Figure& figure) {
  const bool plain_number = parse_unit(figure.metric.unit).dimension == Dimension::other;
  for (const Quantity& delta : column.min_deltas) {
    const auto amount =
        delta.unit.empty() && plain_number ? delta.value : delta.in(figure.metric.unit);
    if (amount) {
      figure.limits.min_delta = *amount;
      return;
    }
    if (delta.unit.empty()) {
      figure.add_note(fmt::format("MIN_DELTA {} has no unit, so it doesn't apply to a figure in {}",
                                  delta.value, figure.metric.unit));
    }
  }
}

}  // namespace

std::string_view to_string(Pairing pairing) { return pairing_names[static_cast<int>(pairing)]; }

Statistic parse_statistic(std::string_view text) {
  return choice_among<Statistic>(statistic_names, text);
}
Pairing parse_pairing(std::string_view text) { return choice_among<Pairing>(pairing_names, text); }
Measure parse_measure(std::string_view text) { return choice_among<Measure>(measure_names, text); }

bool Source::has_reps() const { return with_reps(command, 1) != command; }

const Column& Source::column_of(const Figure& figure) const {
  const auto found = std::ranges::find_if(columns, [&](const Column& column) {
    return column.name == figure.metric.name && glob_matches(column.rows, figure.row);
  });
  return found == columns.end() ? defaults : *found;
}

std::vector<Figure> Source::blank_figures() const {
  std::vector<Figure> figures;
  if (kind == Kind::count) {
    figures.push_back({.metric = {"count", "", Better::exact}});
  } else if (kind == Kind::sum) {
    figures.push_back({.metric = metric_from_name(recipe.substr(recipe.rfind('/') + 1))});
    if (figures[0].metric.name.find_first_of("*?") != std::string::npos) {
      figures[0].metric.name = figures[0].metric.unit == "ms" ? "total_ms" : "total";
    }
  } else if (reports()) {
    figures.push_back({.metric = {"time_ms", "ms"}});
  }
  const bool per_repetition = has_reps() && sampling.reps != 1;
  for (const Measure measure : measures) {
    figures.push_back(blank_figure_of(measure, per_repetition));
  }
  for (Figure& figure : figures) {
    figure.row = only_case.empty() ? benchmark : benchmark + '/' + only_case;
    if (!metric.empty()) figure.metric.name = metric;
  }
  return figures;
}

void Source::describe(Figure& figure) const {
  const Column& column = column_of(figure);
  // PARSE has taken the unit into account already, and what we measure ourselves has its own.
  if (kind != Kind::parse && kind != Kind::process) {
    const Unit stated = parse_unit(column.unit.value_or(""));
    const bool has_dimension = parse_unit(figure.metric.unit).dimension != Dimension::other;
    if (column.unit && !has_dimension) take_unit(*column.unit, figure);
    if (column.unit && figure.metric.better == Better::unknown &&
        stated.dimension != Dimension::other) {
      figure.metric.better = stated.dimension == Dimension::rate ? Better::higher : Better::lower;
    }
    if (column.better) figure.metric.better = *column.better;
  }
  const auto rule = std::ranges::find_if(column.tolerances, [&](const ToleranceRule& candidate) {
    return figure.matches(candidate.figures);
  });
  if (rule != column.tolerances.end()) figure.limits.tolerance = rule->share;
  if (figure.metric.better != Better::exact) apply_min_delta(column, figure);
  figure.limits.report_only = std::ranges::any_of(
      column.report_only, [&](const std::string& glob) { return figure.matches(glob); });
}

Command with_reps(Command command, long reps) {
  const std::string number = std::to_string(reps);
  for (auto* texts : {&command.words, &command.environment}) {
    for (std::string& text : *texts) text = replace_all(text, reps_mark, number);
  }
  command.input = replace_all(command.input, reps_mark, number);
  return command;
}

}  // namespace benchgate
