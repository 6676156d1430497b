#include <cmath>
#include <optional>
#include <set>

#include "baseline/kept_table.h"
#include "baseline/table.h"
#include "baseline/table_comments.h"
#include "baseline/table_words.h"
#include "formats/readers.h"
#include "model/unit.h"
#include "os/file.h"

namespace benchgate::baseline {
namespace {

bool is_conflict_marker(std::string_view line) {
  return line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") || line == "=======" ||
         line.starts_with("|||||||");
}

/// Counts the header and the rows. It runs before all else, because a merge conflict also doubles
/// comments and rows, which are mere symptoms.
std::size_t count_table_lines(std::string_view text, std::string_view file) {
  if (const std::size_t zero = text.find('\0'); zero != text.npos) {
    fail_at(file, line_at(text, zero), "a zero byte: this is not a text table");
  }
  std::size_t count = 0;
  for_each_table_line(text, file, [&](std::string_view line, std::size_t number) {
    if (line[0] != '#') ++count;
    if (!is_conflict_marker(line)) return;
    fail_at(file, number,
            "a merge-conflict marker; resolve the conflict, or take one side and save again");
  });
  return count;
}

/// A cell such as "12.5 ms", in the figure's unit. A column with no unit takes the cell's.
std::optional<double> value_with_unit(std::string_view cell, Metric& metric) {
  const std::string text = with_plain_spaces(cell);
  const auto [number, unit] = cut_at_unit(text);
  const auto value = parse_number(number);
  const Unit from = parse_unit(unit);
  if (!value || unit == metric.unit) return value;
  if (from.dimension == Dimension::other) return std::nullopt;
  if (metric.unit.empty() && metric.better != Better::exact) metric.unit = unit;
  const Unit to = parse_unit(metric.unit);
  if (from.base != to.base) {
    fail("column {}: '{}' doesn't fit the column's unit, {}", printable(metric.name),
         printable(cell), metric.unit.empty() ? "a plain number" : printable(metric.unit));
  }
  const double converted = formats::scaled(*value, from.scale / to.scale);
  return std::isfinite(converted) ? std::optional(converted) : std::nullopt;
}

class TableReader {
 public:
  TableReader(std::string_view text, std::string_view file, std::optional<std::string_view> only,
              std::string_view row_prefix, std::size_t line_count)
      : text_(text),
        row_prefix_(row_prefix),
        file_(file),
        line_count_(line_count),
        comments_(text, file) {
    if (only && comments_.versioned()) {
      only_ = only;
      shared_rows_ = comments_.rows_shared_with(*only);
    }
  }

  Results read() && {
    // Each row has a figure or more, and a figure is too large to be moved again and again.
    constexpr std::size_t max_reserved_figures = 200'000;
    if (!only_) figures_.reserve(std::min(line_at(text_, text_.size()), max_reserved_figures));
    for_each_table_line(text_, file_, [&](std::string_view line, std::size_t number) {
      if (line[0] == '#') return;
      try {
        if (!split_at_tabs(line)) split_cells(line);
        columns_.empty() ? read_header(line) : read_row(number);
      } catch (const Error& error) {
        fail_at(file_, number, "{}", error.what());
      }
    });
    if (columns_.empty()) {
      fail_at(file_, line_at(text_, text_.size()),
              "the table is empty: it needs a header such as 'program time_ms'");
    }
    refuse_duplicate_rows();
    return {.origin = comments_.origin(), .figures = std::move(figures_)};
  }

 private:
  void split_cells(std::string_view line) {
    cells_.clear();
    for (std::string_view word; !(word = take_word(line)).empty();) {
      cells_.push_back(word);
      if (cells_.size() > max_table_columns) break;
    }
  }

  /// A spreadsheet's export quotes no name for its spaces, and leaves an absent value empty.
  bool split_at_tabs(std::string_view line) {
    if (!tab_separated_ || line.find(" #") != line.npos) return false;
    cells_ = split(line, '\t');
    for (std::string_view& cell : cells_) cell = trim(cell).empty() ? "-" : trim(cell);
    return cells_.size() == columns_.size();
  }

  void read_header(std::string_view line) {
    check_table_size(line_count_, cells_.size());
    rows_.reserve(line_count_);
    tab_separated_ = std::ranges::count(line, '\t') + 1 == std::ssize(cells_);
    name_column_ = find_name_column(cells_);
    const std::string first = lowercase(cells_[name_column_]);
    if ((cells_.size() == 1 && first != "program") || cells_[0].ends_with(',') ||
        cells_[0].ends_with(';')) {
      fail("expected a header such as 'program time_ms'");
    }
    // "PROGRAM" or "Program" shows that the capitals are the header's style, not the names'.
    const bool capitalised = first != cells_[name_column_];
    std::set<std::string> seen;
    for (const std::string_view cell : cells_) {
      if (cell == "-" || parse_number(cell)) {
        fail("expected a header such as 'program time_ms' before the first row");
      }
      const std::string heading = metric_name(unquote_word(cell));
      std::string name = comments_.described_name(heading);
      if (name.empty()) name = capitalised ? lowercase(heading) : heading;
      if (columns_.size() != name_column_ && !seen.insert(name).second) {
        fail("the column {} stands twice", printable(name));
      }
      columns_.push_back(comments_.column(name));
    }
  }

  void read_row(std::size_t line) {
    if (cells_.size() != columns_.size()) {
      for (const std::string_view cell : cells_) unquote_word(cell);  // The likelier cause.
      fail("{} cell{} where the header has {}; {}", cells_.size(), cells_.size() == 1 ? "" : "s",
           columns_.size(),
           cells_.size() < columns_.size() ? "write - for an absent value"
                                           : "quote a name with spaces");
    }
    const std::string& row = rows_.emplace_back(unquote_word(cells_[name_column_]), line).first;
    const std::string_view owner = comments_.owner(row).value_or(row);
    const bool row_wanted =
        row.starts_with(row_prefix_) &&
        (is_wanted(row, owner) || std::ranges::binary_search(shared_rows_, row));
    for (std::size_t at = 0; at < cells_.size(); ++at) {
      if (at == name_column_) continue;
      std::string_view cell = cells_[at];
      if (cell.size() > 2 && cell.front() == '"' && cell.back() == '"') {
        cell = cell.substr(1, cell.size() - 2);
      }
      const std::optional<double> number = parse_number(cell);
      if (number) refuse_negative_time(*number, cell, columns_[at].metric);
      if (number ? !row_wanted : cell == "-" || means_absent(cell)) continue;
      Figure& figure = figures_.emplace_back(columns_[at]);
      figure.row = row;
      figure.benchmark = owner;
      comments_.refine(figure);
      figure.value = number ? number : read_quantity(cell, figure.metric);
      if (!row_wanted || !is_wanted(row, figure.benchmark)) figures_.pop_back();
    }
  }

  [[nodiscard]] bool is_wanted(std::string_view row, std::string_view owner) const {
    if (!only_ || owner == *only_) return true;
    return row.starts_with(*only_) && row.substr(only_->size()).starts_with('/') &&
           !comments_.owner(row);
  }

  static double read_quantity(std::string_view cell, Metric& metric) {
    const auto value = value_with_unit(cell, metric);
    if (!value) fail("column {}: {}", printable(metric.name), why_not_a_number(cell));
    refuse_negative_time(*value, cell, metric);
    return *value;
  }

  static void refuse_negative_time(double value, std::string_view cell, const Metric& metric) {
    if (value < 0 && metric.unit == "ms" && metric.better == Better::lower) {
      fail("column {}: the time {} is negative", printable(metric.name), cell);
    }
  }

  void refuse_duplicate_rows() {
    if (!std::ranges::is_sorted(rows_)) std::ranges::sort(rows_);
    const auto twice = std::ranges::adjacent_find(rows_, {}, &RowAndLine::first);
    if (twice == rows_.end()) return;
    fail_at(file_, twice[1].second, "duplicate row {}, also on line {}; delete one",
            printable(quote_word(twice->first)), twice->second);
  }

  using RowAndLine = std::pair<std::string, std::size_t>;

  std::string_view text_;
  std::string_view row_prefix_;
  std::string_view file_;
  std::size_t line_count_;
  TableComments comments_;
  std::optional<std::string_view> only_;
  std::vector<std::string> shared_rows_;
  std::vector<Figure> columns_;
  std::size_t name_column_ = 0;
  bool tab_separated_ = false;
  std::vector<std::string_view> cells_;
  std::vector<RowAndLine> rows_;
  std::vector<Figure> figures_;
};

/// A table in the plain form is read as it stands, which is fast and never a guess. Any other is
/// first put in that form, and left in `rewritten`.
Results read_table(std::string_view text, std::string_view file,
                   std::optional<std::string_view> only, std::string_view row_prefix,
                   PlainTable& rewritten) {
  std::string uncoloured;
  if (text.find('\x1B') != text.npos) text = uncoloured = strip_colour(text);
  const std::size_t line_count = count_table_lines(text, file);
  try {
    return TableReader(text, file, only, row_prefix, line_count).read();
  } catch (const NewerVersion&) {
    throw;
  } catch (const Error&) {
    rewritten = plain_table(text, file);
  }
  return TableReader(rewritten.text, file, only, row_prefix, line_count).read();
}

}  // namespace

Results parse_table(std::string_view text, std::string_view file) {
  PlainTable unused;
  return read_table(text, file, std::nullopt, "", unused);
}

std::vector<std::string> table_remarks(std::string_view text, std::string_view file) {
  PlainTable rewritten;
  try {
    // Only `rewritten` is needed. No benchmark has an empty name, so a table that Benchgate wrote
    // is read without making any figure.
    read_table(text, file, "", "", rewritten);
  } catch (const NewerVersion&) {
    throw;
  } catch (const Error&) {
    // A damaged table can be replaced, and its comments still stay.
    rewritten = {};
  }
  if (rewritten.text.empty()) return TableComments(text, file).remarks();
  const std::string whole = rewritten.text + '\n' + rewritten.remarks;
  return TableComments(whole, file).remarks();
}

Results load_table(const std::string& path) { return parse_table(os::read_text(path), path); }

Results load_table_rows(const std::string& path, std::string_view benchmark,
                        std::string_view row_prefix) {
  // The table may spell a name that is not ASCII in another way, so all rows are given.
  if (!is_ascii(benchmark) || !is_ascii(row_prefix)) return load_table(path);
  PlainTable unused;
  return read_table(os::read_text(path), path, benchmark, row_prefix, unused);
}

}  // namespace benchgate::baseline
