#include "model/source.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/error.h"
#include "model/text.h"

namespace benchgate {
namespace {

constexpr std::string_view reps_mark = "{reps}";
constexpr std::array<std::string_view, 3> statistic_names = {"median", "mean", "min"};
constexpr std::array<std::string_view, 4> pairing_names = {"auto", "alternate", "lockstep",
                                                           "shared-core"};
constexpr std::array<std::string_view, 3> layout_use_names = {"confirm", "always", "off"};
constexpr std::array<std::string_view, 6> growth_names = {"constant", "log_n", "n",
                                                          "n_log_n",  "n^2",   "n^3"};

template <typename Enum, typename Names>
Enum choice_among(const Names& names, std::string_view text) {
  const auto found = std::ranges::find(names, trim(text));
  if (found == names.end()) {
    fail("'{}' is not one of {}", text, join({names.begin(), names.end()}, ", "));
  }
  return static_cast<Enum>(found - names.begin());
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

void describe(const Source& source, Figure& figure) {
  const Column& column = source.column_of(figure);
  // PARSE has applied the user's unit already, and MEASURE has fixed units.
  if (!source.as<LinePattern>() && !source.as<Measured>()) {
    const Unit stated = parse_unit(column.unit.value_or(""));
    const bool has_dimension = parse_unit(figure.metric.unit).dimension != Dimension::other;
    if (column.unit && !has_dimension) take_unit(*column.unit, figure);
    if (column.unit && figure.metric.better == Better::unknown &&
        stated.dimension != Dimension::other) {
      figure.metric.better = stated.dimension == Dimension::rate ? Better::higher : Better::lower;
    }
    if (column.better) figure.metric.better = *column.better;
  }
  const auto rule = std::ranges::find_if(
      column.tolerances, [&](const ToleranceRule& each) { return figure.matches(each.figures); });
  if (rule != column.tolerances.end()) figure.limits.tolerance = rule->share;
  if (figure.metric.better != Better::exact) apply_min_delta(column, figure);
  figure.limits.report_only = std::ranges::any_of(
      column.report_only, [&](const std::string& glob) { return figure.matches(glob); });
}

}  // namespace

std::string_view to_string(Statistic statistic) {
  return statistic_names[static_cast<int>(statistic)];
}

std::string_view to_string(Pairing pairing) { return pairing_names[static_cast<int>(pairing)]; }

Statistic parse_statistic(std::string_view text) {
  return choice_among<Statistic>(statistic_names, text);
}
Pairing parse_pairing(std::string_view text) { return choice_among<Pairing>(pairing_names, text); }
LayoutUse parse_layout_use(std::string_view text) {
  return choice_among<LayoutUse>(layout_use_names, text);
}

std::string_view to_string(Growth growth) { return growth_names[static_cast<int>(growth)]; }
Growth parse_growth(std::string_view text) { return choice_among<Growth>(growth_names, text); }

Source Source::for_case(const std::string& name) const {
  Source narrowed = *this;
  std::get<ToolFormat>(std::get<SelfReported>(narrowed.kind).reader).only_case = name;
  return narrowed;
}

std::string Source::only_case() const {
  return as<ToolFormat>() ? as<ToolFormat>()->only_case : "";
}

bool Source::has_row_template() const {
  return as<LinePattern>() && !as<LinePattern>()->row_template.empty();
}

bool Source::has_reps() const { return with_reps(command, 1) != command; }

const Column& Source::column_of(const Figure& figure) const {
  const auto found = std::ranges::find_if(columns, [&](const Column& column) {
    return column.name == figure.metric.name && glob_matches(column.rows, figure.row);
  });
  return found == columns.end() ? defaults : *found;
}

std::vector<Figure> Source::described(std::vector<Figure> figures) const {
  if (!matched_rows.empty()) {
    const std::vector<Figure> measured = std::exchange(figures, {});
    for (const std::string& row : matched_rows) {
      for (const Figure& figure : measured) figures.emplace_back(figure).row = row;
    }
  }
  for (Figure& figure : figures) describe(*this, figure);
  return figures;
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
