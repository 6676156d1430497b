#include <map>
#include <set>
#include <span>

#include "baseline/table.h"
#include "baseline/table_comments.h"
#include "baseline/table_words.h"
#include "baseline/yardstick.h"
#include "model/unit.h"

namespace benchgate::baseline {
namespace {

/// The figures of one row or one column.
using FigureGroup = std::vector<const Figure*>;

struct TableLayout {
  /// Sorted by name.
  std::vector<FigureGroup> rows;
  /// In the order in which the sorted rows first give them, whichever test ended first.
  std::vector<FigureGroup> columns;
  std::map<std::string_view, std::size_t> column_numbers;
};

TableLayout lay_out(const std::vector<Figure>& figures,
                    const std::function<bool(const Figure&)>& wanted) {
  FigureGroup sorted;
  for (const Figure& figure : figures) {
    if (figure.verdict != Verdict::gone && (!wanted || wanted(figure))) sorted.push_back(&figure);
  }
  std::ranges::stable_sort(sorted, {}, &Figure::row);
  TableLayout layout;
  for (const Figure* const figure : sorted) {
    if (layout.rows.empty() || layout.rows.back()[0]->row != figure->row) {
      layout.rows.emplace_back();
    }
    layout.rows.back().push_back(figure);
    const auto [entry, fresh] =
        layout.column_numbers.emplace(figure->metric.name, layout.columns.size());
    if (fresh) layout.columns.emplace_back();
    FigureGroup& column = layout.columns[entry->second];
    if (!fresh && column.back()->row == figure->row) {
      fail("the figure {} stands twice (from '{}' and from '{}'); a table holds each name once",
           figure->name(), column.back()->benchmark, figure->benchmark);
    }
    column.push_back(figure);
  }
  return layout;
}

/// A figure of the column's majority, if it has one (Boyer and Moore's vote).
template <typename Alike>
const Figure& majority_of(const FigureGroup& column, Alike alike) {
  const Figure* leader = column[0];
  int lead = 0;
  for (const Figure* const figure : column) {
    if (lead == 0) leader = figure;
    lead += alike(*figure, *leader) ? 1 : -1;
  }
  return *leader;
}

Figure usual_settings(const FigureGroup& column) {
  const Figure& usual = majority_of(column, [](const Figure& a, const Figure& b) {
    return a.metric == b.metric && a.limits == b.limits;
  });
  const Figure& usually_named = majority_of(
      column, [](const Figure& a, const Figure& b) { return a.full_name == b.full_name; });
  return {{.metric = usual.metric, .full_name = usually_named.full_name}, {.limits = usual.limits}};
}

std::string column_comment(const Figure& column) {
  // A reader shouldn't need to know the defaults, so all that applies is spelt out.
  Figure base = column_by_name(column.metric.name);
  base.metric.better = column.metric.better;
  if (!column.metric.unit.empty()) base.metric.unit.clear();
  if (column.metric.better == Better::lower || column.metric.better == Better::higher) {
    base.limits.tolerance = -1;
    if (column.limits.min_delta != 0) base.limits.min_delta = -1;
  }
  return fmt::format("# column {}: {}{}\n", quote_word(column.metric.name),
                     to_string(column.metric.better), format_settings(column, base));
}

std::string origin_comment(std::string_view key, const std::string& value) {
  if (value.empty()) return "";
  const bool plain = !value.starts_with('"') && trim(value) == value && printable(value) == value &&
                     value.find('\n') == value.npos;
  return fmt::format("# {}: {}\n", key, plain ? value : quote_word(value));
}

/// One line for each benchmark whose rows are "benchmark/case", then one for each row that neither
/// these nor its own name explain.
std::string owner_comments(const std::vector<FigureGroup>& rows) {
  std::set<std::string> prefixes;
  std::set<std::string_view> benchmarks;
  for (const FigureGroup& row : rows) {
    const Figure& first = *row[0];
    if (first.benchmark.empty()) continue;
    benchmarks.insert(first.benchmark);
    if (first.row.starts_with(first.benchmark + '/')) prefixes.insert(first.benchmark);
  }
  std::string text;
  for (const std::string& name : prefixes) {
    text += fmt::format("# rows {}: benchmark={}\n", quote_word(name + "/*"), quote_word(name));
  }
  for (const FigureGroup& row : rows) {
    const Figure& first = *row[0];
    // A reader gives a row to the benchmark with the longest matching prefix. Where that is the
    // wrong one, the row needs a comment of its own.
    std::string_view claimant = first.row;
    for (std::string_view head = first.row; head.find('/') != head.npos;) {
      head = head.substr(0, head.rfind('/'));
      if (!benchmarks.contains(head)) continue;
      claimant = head;
      break;
    }
    if (first.benchmark.empty() || claimant == first.benchmark) continue;
    text +=
        fmt::format("# row {}: benchmark={}\n", quote_word(first.row), quote_word(first.benchmark));
  }
  return text;
}

std::string figure_comments(const TableLayout& layout, std::vector<Figure> columns) {
  std::string text;
  for (const FigureGroup& row : layout.rows) {
    for (const Figure* const figure : row) {
      Figure& base = columns[layout.column_numbers.at(figure->metric.name)];
      base.benchmark = figure->benchmark.empty() ? "" : row[0]->benchmark;
      const std::string settings = format_settings(*figure, base);
      if (!figure->value || settings.empty()) continue;
      text += fmt::format("# figure {}:{}\n", quote_word(figure->name()), settings);
    }
  }
  return text;
}

std::string value_cell(const Figure& figure) {
  // Four digits are off by up to 0.05%, which a tight limit would take for a change.
  constexpr double tight_tolerance = 0.01;
  if (figure.value && figure.limits.tolerance < tight_tolerance &&
      parse_number(figure.show(figure.value)) != figure.value) {
    return fmt::format("{}", *figure.value);
  }
  return figure.show(figure.value);
}

std::string heading_cell(const std::string& name) {
  const std::string word = quote_word(name);
  // Bare, these would make the header look like a row.
  return word == "-" || parse_number(word) ? '"' + word + '"' : word;
}

std::string aligned_cells(const TableLayout& layout) {
  const std::size_t count = layout.columns.size() + 1;
  check_table_size(layout.rows.size() + 1, count);
  std::vector<std::string> cells((layout.rows.size() + 1) * count, "-");
  cells[0] = "program";
  for (const auto& [name, number] : layout.column_numbers) {
    cells[number + 1] = heading_cell(std::string(name));
  }
  for (std::size_t r = 0; r < layout.rows.size(); ++r) {
    const std::span line(&cells[(r + 1) * count], count);
    line[0] = quote_word(layout.rows[r][0]->row);
    for (const Figure* const figure : layout.rows[r]) {
      line[layout.column_numbers.at(figure->metric.name) + 1] = value_cell(*figure);
    }
  }
  // One very long name shouldn't push every other row off the screen.
  constexpr std::size_t widest = 80;
  std::vector<std::size_t> widths(count);
  for (std::size_t at = 0; at < cells.size(); ++at) {
    widths[at % count] = std::max(widths[at % count], std::min(display_width(cells[at]), widest));
  }
  std::string text;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::size_t column = at % count;
    const std::size_t padding = widths[column] - std::min(display_width(cells[at]), widest);
    if (column > 0) text.append(padding + 2, ' ');
    text += cells[at];
    if (column + 1 == count) {
      text += '\n';
    } else if (column == 0) {
      text.append(padding, ' ');
    }
  }
  return text;
}

}  // namespace

std::string format_table(const Results& results, const std::function<bool(const Figure&)>& wanted) {
  const TableLayout layout = lay_out(results.figures, wanted);
  std::string text = fmt::format("# benchgate baseline {}\n", table_version);
  text += origin_comment("machine", results.origin.machine);
  text += origin_comment("config", results.origin.config);
  text += origin_comment("compiler", results.origin.compiler);
  if (std::ranges::any_of(results.figures, follows_host_speed)) {
    text += yardstick_comment(results.origin.yardstick);
  }
  std::vector<Figure> columns;
  for (const FigureGroup& column : layout.columns) {
    text += column_comment(columns.emplace_back(usual_settings(column)));
  }
  text += owner_comments(layout.rows);
  text += figure_comments(layout, std::move(columns));
  return text + aligned_cells(layout);
}

}  // namespace benchgate::baseline
