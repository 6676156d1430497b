#include "formats/parse_lines.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "formats/number_style.h"
#include "formats/pattern.h"
#include "formats/readers.h"
#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::formats {
namespace {

/// The unit that a name such as `o3_ms` or `req_per_s` ends in.
std::string unit_in_name(std::string_view name) {
  const std::string lower = lowercase(name);
  for (const std::string_view ending : {"_per_s", "_per_sec", "_per_second"}) {
    if (lower.ends_with(ending)) return lower.substr(0, lower.size() - ending.size()) + "/s";
  }
  for (const std::string_view ending : {"_ns", "_us", "_ms", "_s"}) {
    if (lower.ends_with(ending)) return std::string(ending.substr(1));
  }
  return "";
}

/// Whether the pattern has a comma right beside a group, as one for comma-separated values does.
bool expects_commas(std::string_view pattern) {
  return pattern.find("),") != pattern.npos || pattern.find(",(") != pattern.npos;
}

/// A group that gives a metric.
struct ParsedColumn {
  int group = 0;
  /// Empty when the cell's unit names the metric.
  std::string name;
  /// The unit of a cell that has none of its own.
  std::string unit;
  std::optional<Metric> declared;
};

class LineParser {
 public:
  LineParser(const ParseRules& rules, std::string_view benchmark)
      : rules_(rules), benchmark_(benchmark), pattern_(rules.pattern) {
    const std::vector<Pattern::Group> groups = pattern_.named_groups();
    read_row_template(groups);
    for (const Pattern::Group& group : groups) {
      if (std::ranges::count(row_parts_, group.number, &RowPart::group) > 0) continue;
      if (group.name == "value") value_group_ = group.number;
      if (group.name == "unit") {
        unit_group_ = group.number;
      } else {
        columns_.push_back(describe(group, groups));
      }
    }
    if (columns_.empty()) {
      fail("the PARSE pattern '{}' names no metric; add a group such as (?<time_ms>[0-9.]+)",
           rules.pattern);
    }
  }

  std::vector<Figure> read(const ToolOutput& output) {
    bool matched = false;
    output.each_line([&](std::string_view line, std::size_t number) {
      try {
        if (!pattern_.search(line)) return;
        matched = true;
        read_match(line, number);
      } catch (const Error& error) {
        fail_at(output.file(), number, "{}", printable(error.what()));
      }
    });
    if (!matched) fail("{}: no line matches the PARSE pattern '{}'", output.file(), rules_.pattern);
    if (figures_.empty()) {
      fail("{}: every matching line is of an excluded row, or has no figure", output.file());
    }
    return std::move(figures_);
  }

 private:
  /// A part of the ROW template: fixed text, and then what a group matched. Group 0 means none.
  struct RowPart {
    std::string text;
    int group = 0;
  };

  void read_row_template(const std::vector<Pattern::Group>& groups) {
    std::string_view rest = rules_.row;
    for (std::size_t open = 0; (open = rest.find('{')) != rest.npos;) {
      const std::size_t close = rest.find('}', open);
      if (close == rest.npos) fail("ROW '{}' has a '{{' that is never closed", rules_.row);
      const std::string_view name = rest.substr(open + 1, close - open - 1);
      const auto group = std::ranges::find(groups, name, &Pattern::Group::name);
      if (group == groups.end()) {
        fail("ROW '{0}' uses {{{1}}}, but the PARSE pattern has no group (?<{1}>...)", rules_.row,
             name);
      }
      row_parts_.push_back({std::string(rest.substr(0, open)), group->number});
      rest.remove_prefix(close + 1);
    }
    row_parts_.push_back({std::string(rest)});
  }

  [[nodiscard]] ParsedColumn describe(const Pattern::Group& group,
                                      const std::vector<Pattern::Group>& groups) const {
    const bool is_value = group.name == "value";
    ParsedColumn column{group.number, is_value ? "" : group.name};
    for (const Metric& metric : rules_.declared) {
      const bool names_a_group = std::ranges::count(groups, metric.name, &Pattern::Group::name) > 0;
      if (metric.name == group.name) {
        column.name = metric.name;
        column.declared = metric;
        break;
      }
      if (metric.name.empty() ? !column.declared : is_value && !names_a_group) {
        column.declared = metric;
        if (!metric.name.empty()) column.name = metric.name;
      }
    }
    const bool unit_declared = column.declared && !column.declared->unit.empty();
    column.unit = unit_declared ? column.declared->unit : unit_in_name(column.name);
    return column;
  }

  [[nodiscard]] std::string row_name() const {
    if (rules_.row.empty()) return benchmark_;
    std::string text;
    for (const RowPart& part : row_parts_) {
      text += part.text;
      if (part.group != 0) text += trim(pattern_.group(part.group).value_or(""));
    }
    const auto words = fields_of(text);
    if (words.empty()) fail("ROW '{}' gives an empty name", rules_.row);
    return valid_utf8(join({words.begin(), words.end()}, "-"));
  }

  static Metric column_metric(const ParsedColumn& column, const Unit& unit) {
    Metric metric = metric_for_unit(unit);
    if (!column.name.empty()) metric.name = column.name;
    if (column.declared && column.declared->better != Better::unknown) {
      metric.better = column.declared->better;
    } else if (metric.better == Better::unknown) {
      const bool exact = metric_from_name(metric.name).better == Better::exact;
      metric.better = exact ? Better::exact : column.declared ? Better::lower : Better::unknown;
    }
    return metric;
  }

  [[nodiscard]] Figure read_cell(const ParsedColumn& column, std::string_view cell) const {
    const bool absent = cell == "-";
    const std::string plain = numbers_.plain(cell);
    auto [number, unit_text] = cut_at_unit(plain);
    const auto value = parse_number(number);
    const bool more_digits = unit_text.find_first_of("0123456789") != unit_text.npos;
    if (!absent && (!value || more_digits)) throw Error(numbers_.why_unread(cell));
    if (unit_text.empty() && unit_group_ != 0 && takes_unit_group(column)) {
      unit_text = trim(pattern_.group(unit_group_).value_or(""));
    }
    const Unit unit = parse_unit(unit_text.empty() ? column.unit : unit_text);
    if (!unit_text.empty() && !column.unit.empty()) {
      const Unit wanted = parse_unit(column.unit);
      if (wanted.dimension != unit.dimension ||
          (unit.dimension == Dimension::other && unit.base != wanted.base)) {
        fail("the unit '{}' is unknown, or can't be converted to '{}'", unit_text, column.unit);
      }
    }
    if (column.name.empty() && !column.declared && !is_known_unit(unit)) {
      fail("unknown unit '{}'; use a time, a size or a rate, or declare it with UNIT", unit_text);
    }
    Figure figure;
    figure.metric = column_metric(column, unit);
    if (!value) return figure;
    figure.samples = {scaled(*value, unit.scale)};
    figure.value = figure.samples[0];
    if (!std::isfinite(figure.samples[0])) fail("'{}' is too large", cell);
    if (*value < 0 && unit.dimension == Dimension::time) fail("the time '{}' is negative", cell);
    return figure;
  }

  /// `unit` belongs to `value`, or to every column when there is no such group.
  [[nodiscard]] bool takes_unit_group(const ParsedColumn& column) const {
    return value_group_ == 0 || value_group_ == column.group;
  }

  void read_match(std::string_view line, std::size_t number) {
    const std::string row = row_name();
    if (any_glob_matches(rules_.excluded_rows, row)) return;
    for (const ParsedColumn& column : columns_) {
      const std::string_view cell = trim(pattern_.group(column.group).value_or(""));
      if (cell.empty()) continue;
      numbers_.refuse_part(line, cell);
      Figure& figure = figures_.emplace_back(read_cell(column, cell));
      figure.benchmark = benchmark_;
      figure.row = row;
      const auto [first, is_new] = first_lines_.try_emplace(figure.name(), number);
      if (!is_new) {
        fail("{} was already given at line {}; use a ROW that tells the two lines apart",
             figure.name(), first->second);
      }
    }
  }

  const ParseRules& rules_;
  std::string benchmark_;
  Pattern pattern_;
  NumberStyle numbers_{rules_.thousands_separator, expects_commas(rules_.pattern)};
  std::vector<RowPart> row_parts_;
  std::vector<ParsedColumn> columns_;
  int unit_group_ = 0;
  int value_group_ = 0;
  std::unordered_map<std::string, std::size_t> first_lines_;
  std::vector<Figure> figures_;
};

}  // namespace

std::vector<Figure> parse_lines(const ParseRules& rules, std::string_view text,
                                std::string_view file, std::string_view benchmark) {
  return LineParser(rules, benchmark).read(ToolOutput(text, file));
}

}  // namespace benchgate::formats
