// A tool's CSV, amid other output or as a spreadsheet saved it again. Cells are found by heading,
// in any order and letter case.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/csv.h"
#include "formats/readers.h"

namespace benchgate::formats {

/// What marks a tool's header: the heading of its names, and the end of another heading.
struct CsvMarks {
  std::string_view name;
  std::string_view value;
};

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
  /// By their headings in lower case.
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<std::string> cells_;
  bool starts_report_ = false;
};

}  // namespace benchgate::formats
