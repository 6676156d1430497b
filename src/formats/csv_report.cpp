#include "formats/csv_report.h"

#include <algorithm>

#include "model/error.h"
#include "model/number.h"
#include "model/text.h"

namespace benchgate::formats {
namespace {

struct ReportHeader {
  std::size_t offset = 0;
  char separator = ',';
};

bool is_heading(std::string_view cell, std::string_view heading) {
  return lowercase(trim(cell)) == heading;
}

/// A baseline's header may be much alike, as "command,mean_ms" is.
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
  if (const auto value = parse_number(cell)) return value;
  const std::string word = lowercase(cell.substr(cell.starts_with('-') ? 1 : 0));
  if (!word.empty() && word != "nan" && word != "inf") refuse(why_not_a_reported_number(cell));
  return std::nullopt;
}

void CsvReport::refuse(std::string_view cause) const {
  fail_at(output_.file(), reader_.line(), "{}", cause);
}

}  // namespace benchgate::formats
