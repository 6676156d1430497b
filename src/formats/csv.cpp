#include "formats/csv.h"

#include <algorithm>

#include "formats/number_style.h"
#include "model/error.h"
#include "model/input_limits.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::formats {
namespace {

constexpr std::size_t max_csv_columns = 1000;
/// It comes with text that was pasted from a web page, and looks like a space.
constexpr std::string_view no_break_space = "\u00A0";

/// Leading apostrophes are skipped. Text such as `'=x` then gets a second one, and so reads back
/// unchanged.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\n");
  return first != text.npos && std::string_view("=+-@").find(text[first]) != text.npos;
}

struct ReportHeader {
  std::size_t offset = 0;
  char separator = ',';
};

bool is_heading(std::string_view cell, std::string_view heading) {
  return lowercase(trim(cell)) == heading;
}

/// Both marks are needed, since a baseline's header, such as "command,mean_ms", may have one of
/// them.
template <typename Cell>
bool is_header(const std::vector<Cell>& cells, CsvMarks marks) {
  return std::ranges::any_of(cells, [&](auto& cell) { return is_heading(cell, marks.name); }) &&
         std::ranges::any_of(
             cells, [&](auto& cell) { return lowercase(trim(cell)).ends_with(marks.value); });
}

std::optional<ReportHeader> find_report_header(std::string_view text, CsvMarks marks) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text.substr(start, end - start);
    const std::size_t first = line.find_first_of(",;\t");
    if (first != line.npos && first + 1 < line.size() &&
        is_header(split(replace_all(line, "\"", ""), line[first]), marks)) {
      return ReportHeader{start, line[first]};
    }
    start = end + 1;
  }
  return std::nullopt;
}

CsvReader reader_from_header(const ToolOutput& output, CsvMarks marks) {
  const ReportHeader header = find_report_header(output.text(), marks).value_or(ReportHeader());
  return {output.text().substr(header.offset), output.file(), header.separator,
          line_at(output.text(), header.offset)};
}

}  // namespace

bool CsvReader::next(std::vector<std::string>& cells) {
  while (!text_.empty()) {
    line_ = next_line_;
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
      if (text_.starts_with(marker)) fail_at(file_, line_, "a merge conflict is unresolved here");
    }
    cells.clear();
    const std::size_t size_before = text_.size();
    for (bool more = true; more;) {
      cells.push_back(read_cell());
      more = text_.starts_with(separator_);
      text_.remove_prefix(text_.empty() ? 0 : 1);
      if (cells.size() > max_csv_columns) {
        fail_at(file_, line_, "more columns than the limit of {}", max_csv_columns);
      }
    }
    ++next_line_;
    if (size_before - text_.size() > max_line_bytes) {
      fail_at(file_, line_, "the line is over the limit of {} MiB", max_line_bytes >> 20);
    }
    if (!std::ranges::all_of(cells, &std::string::empty)) return true;
  }
  return false;
}

std::optional<double> CsvReader::number_in(std::string_view cell) const {
  const auto plain = parse_number(cell);
  if (plain || separator_ == ',') return plain;
  static const OneWayNumbers numbers;
  return parse_number(numbers.plain(std::string(cell)));
}

std::string CsvReader::read_cell() {
  while (text_.starts_with(' ')) text_.remove_prefix(1);
  if (text_.starts_with('"')) return read_quoted_cell();
  std::size_t end = 0;
  while (end < text_.size() && text_[end] != separator_ && text_[end] != '\n') ++end;
  const std::string_view cell = text_.substr(0, end);
  text_.remove_prefix(end);
  if (cell.find(no_break_space) == cell.npos) return std::string(trim(cell));
  return std::string(trim(replace_all(cell, no_break_space, " ")));
}

std::string CsvReader::read_quoted_cell() {
  std::string cell;
  // Each turn starts at a quote: the opening one, or the second of a doubled one.
  for (bool first = true; text_.starts_with('"'); first = false) {
    const std::size_t close = text_.find('"', 1);
    if (close == text_.npos) fail_at(file_, line_, "a quote is never closed");
    cell += first ? text_.substr(1, close - 1) : text_.substr(0, close);
    text_.remove_prefix(close + 1);
  }
  next_line_ += std::ranges::count(cell, '\n');
  while (!text_.empty() && text_[0] != separator_ && text_[0] != '\n') {
    if (text_[0] != ' ' && text_[0] != '\t') {
      fail_at(file_, line_, "text follows a closing quote; write a quote within a cell as \"\"");
    }
    text_.remove_prefix(1);
  }
  return cell;
}

std::string csv_cell(std::string_view text) {
  std::string cell = printable(text);
  if (looks_like_formula(cell)) cell.insert(0, 1, '\'');
  const bool plain = cell.find_first_of(",;\t\n\"") == cell.npos && trim(cell) == cell &&
                     cell.find(no_break_space) == cell.npos && !cell.starts_with('#') &&
                     !cell.starts_with('<') && !cell.starts_with('>');
  return plain ? cell : '"' + replace_all(cell, "\"", "\"\"") + '"';
}

std::string without_formula_guard(std::string cell) {
  if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
  return cell;
}

bool CsvReport::is_in(std::string_view text, CsvMarks marks) {
  return find_report_header(text, marks).has_value();
}

CsvReport::CsvReport(const ToolOutput& output, CsvMarks marks)
    : output_(output), marks_(marks), reader_(reader_from_header(output, marks)) {}

bool CsvReport::next(std::string_view last_needed) {
  for (starts_report_ = false; reader_.next(cells_);) {
    if (is_header(cells_, marks_)) {
      headings_ = cells_;
      columns_.clear();
      for (std::size_t column = cells_.size(); column-- > 0;)
        columns_[lowercase(trim(cells_[column]))] = column;
      starts_report_ = true;
      continue;
    }
    if (cells_.size() == headings_.size()) return true;
    const bool cut = reader_.at_end() && !output_.text().ends_with('\n');
    // "Load Average: 0.5, 0.4, 0.3" stands between two of Google Benchmark's reports.
    const bool is_row = cells_.size() > 1 && cells_[0].find(": ") == std::string::npos &&
                        (cells_[1].empty() || parse_number(cells_[1]));
    const std::string counts =
        fmt::format("{} cells where the header has {}", cells_.size(), headings_.size());
    if (cells_.size() > headings_.size()) {
      if (is_row) refuse(fmt::format("{}; {}", counts, locale_hint));
    } else if (!cut && cells_.size() > column_of(last_needed)) {
      return true;
    } else if (cut || is_row) {
      refuse(counts + "; was the report truncated?");
    }
  }
  return false;
}

std::size_t CsvReport::column_of(std::string_view heading) const {
  const auto found = columns_.find(heading);
  return found == columns_.end() ? headings_.size() : found->second;
}

std::string_view CsvReport::cell(std::size_t column) const {
  return column < cells_.size() ? cells_[column] : std::string_view();
}

std::string_view CsvReport::cell(std::string_view heading) const {
  return cell(column_of(heading));
}

std::optional<double> CsvReport::number(std::string_view cell) const {
  if (const auto value = reader_.number_in(cell)) return value;
  const std::string word = lowercase(cell.substr(cell.starts_with('-') ? 1 : 0));
  if (!word.empty() && word != "nan" && word != "inf") refuse(why_not_a_reported_number(cell));
  return std::nullopt;
}

void CsvReport::refuse(std::string_view cause) const {
  fail_at(output_.file(), reader_.line(), "{}", cause);
}

}  // namespace benchgate::formats
