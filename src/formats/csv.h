// Comma-separated values, as RFC 4180 has them and as spreadsheets save them: records, cells, and a
// tool's report in that form.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/readers.h"

namespace benchgate::formats {

/// Reads one record at a time from decoded text. `file` names it in errors.
class CsvReader {
 public:
  CsvReader(std::string_view text, std::string_view file, char separator, std::size_t first_line)
      : text_(text), file_(file), separator_(separator), next_line_(first_line) {}

  /// False at the end. Records with only empty cells are passed over, and unquoted cells trimmed.
  bool next(std::vector<std::string>& cells);

  /// A spreadsheet that parts cells by semicolons writes decimal commas, so those count too.
  [[nodiscard]] std::optional<double> number_in(std::string_view cell) const;

  [[nodiscard]] bool at_end() const { return text_.empty(); }
  /// Where the latest record began.
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::string read_cell();
  std::string read_quoted_cell();

  std::string_view text_;
  std::string_view file_;
  char separator_;
  std::size_t next_line_;
  std::size_t line_ = 0;
};

/// Text as a cell. What a spreadsheet would run as a formula gets an apostrophe before it.
std::string csv_cell(std::string_view text);

/// The text that `csv_cell` was given.
std::string without_formula_guard(std::string cell);

/// What marks a tool's header: the heading of its names, and the end of another heading.
struct CsvMarks {
  std::string_view name;
  std::string_view value;
};

/// A tool's CSV, amid other output or as a spreadsheet saved it again. Cells are found by heading,
/// in any order and letter case.
class CsvReport {
 public:
  static bool is_in(std::string_view text, CsvMarks marks);

  /// The text must hold such a header.
  CsvReport(const ToolOutput& output, CsvMarks marks);

  /// Moves to the next row, which may end early at the column `last_needed`. False at the end.
  bool next(std::string_view last_needed = "");
  /// Whether a header stands right above this row.
  [[nodiscard]] bool starts_report() const { return starts_report_; }

  [[nodiscard]] const std::vector<std::string>& headings() const { return headings_; }
  /// Empty where the row or the report lacks it.
  [[nodiscard]] std::string_view cell(std::size_t column) const;
  [[nodiscard]] std::string_view cell(std::string_view heading) const;
  /// Absent for an empty cell, NaN and infinity.
  [[nodiscard]] std::optional<double> number(std::string_view cell) const;

  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  [[nodiscard]] std::size_t column_of(std::string_view heading) const;

  const ToolOutput& output_;
  CsvMarks marks_;
  CsvReader reader_;
  std::vector<std::string> headings_;
  /// Each column's index, by its heading in lower case.
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<std::string> cells_;
  bool starts_report_ = false;
};

}  // namespace benchgate::formats
