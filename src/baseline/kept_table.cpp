#include "baseline/kept_table.h"

#include <algorithm>
#include <optional>
#include <set>

#include "baseline/kept_cells.h"
#include "baseline/table_comments.h"
#include "baseline/table_words.h"
#include "formats/number_style.h"
#include "formats/readers.h"
#include "model/unit.h"

namespace benchgate::baseline {
namespace {

/// Under these headings even a cell that starts with a digit is a remark.
bool announces_remarks(const std::string& heading) {
  constexpr std::string_view headings[] = {"",       "note",   "remark", "comment", "description",
                                           "reason", "ticket", "date",   "commit",  "version"};
  const std::string word = lowercase(heading);
  return std::ranges::any_of(headings, [&](std::string_view known) {
    return word == known || (word.ends_with('s') && word.substr(0, word.size() - 1) == known);
  });
}

/// "Time (ms)" and "time ms" are `time_ms`.
std::string heading_as_name(std::string_view heading) {
  std::string name = lowercase(heading);
  std::erase_if(name, [](char c) { return std::string_view("()[]").find(c) != std::string::npos; });
  return replace_all(name, " ", "_");
}

/// A spreadsheet pads a comment with separators, and quotes one that holds them.
std::optional<std::string> comment_in(std::string_view line, char separator) {
  line = trim(line);
  if (!line.starts_with('#') && !line.starts_with("\"#")) return std::nullopt;
  while (separator != ' ' && line.ends_with(separator)) line.remove_suffix(1);
  if (line.starts_with('#')) return std::string(line);
  if (separator == ' ' || !line.ends_with('"')) return std::nullopt;
  const std::string_view inside = line.substr(1, line.size() - 2);
  if (replace_all(inside, "\"\"", "").find('"') != std::string::npos) return std::nullopt;
  return replace_all(inside, "\"\"", "\"");
}

class KeptTable {
 public:
  KeptTable(std::string_view text, std::string_view file)
      : file_(file), lines_(split(text, '\n')), shape_(find_table_shape(lines_)) {
    if (shape_.header == lines_.size()) return;
    headings_ = kept_cells(lines_[shape_.header], shape_.separator, file, shape_.header + 1);
    try {
      check_table_size(lines_.size(), headings_.size());
    } catch (const Error& error) {
      fail_at(file, shape_.header + 1, "{}", error.what());
    }
    name_column_ = find_name_column({headings_.begin(), headings_.end()});
    while (name_column_ + 1 < headings_.size() && headings_[name_column_].empty()) ++name_column_;
    find_remarks();
  }

  [[nodiscard]] PlainTable plain() const {
    PlainTable table;
    for (std::size_t at = 0; at < lines_.size(); ++at) {
      if (at > 0) table.text += '\n';
      if (const auto comment = comment_in(lines_[at], shape_.separator)) {
        table.text += *comment;
      } else if (at == shape_.header) {
        table.text += plain_line(names_);
      } else if (at < shape_.header) {
        table.text += title_line(at);
      } else if (const auto cells = row_at(at)) {
        add_row(*cells, at, table);
      }
    }
    return table;
  }

 private:
  /// A column that nothing describes holds remarks if it has no figures, or is headed so.
  void find_remarks() {
    std::string comment_lines;
    for (const std::string_view line : lines_) {
      comment_lines += comment_in(line, shape_.separator).value_or("") + '\n';
    }
    const TableComments comments(comment_lines, file_);
    const auto is_known = [&](const std::string& heading) {
      return !comments.described_name(metric_name(heading)).empty() ||
             metric_from_name(heading).better != Better::unknown;
    };
    for (std::size_t column = 0; column < headings_.size(); ++column) {
      const std::string& heading = headings_[column];
      const bool respelt = !is_known(heading) && is_known(heading_as_name(heading));
      names_.push_back(respelt ? heading_as_name(heading) : heading);
      is_remark_.push_back(column != name_column_ && !is_known(names_.back()));
    }
    std::vector<bool> has_figures(headings_.size());
    for (std::size_t at = shape_.header + 1; at < lines_.size(); ++at) {
      const Cells cells = row_at(at).value_or(Cells());
      for (std::size_t column = 0; column < std::min(cells.size(), headings_.size()); ++column) {
        if (looks_like_value(cells[column]) && !means_absent(cells[column])) {
          has_figures[column] = true;
        }
      }
    }
    for (std::size_t column = 0; column < headings_.size(); ++column) {
      if (has_figures[column] && !announces_remarks(headings_[column])) is_remark_[column] = false;
    }
  }

  [[nodiscard]] std::optional<Cells> row_at(std::size_t at) const {
    const std::string_view line = lines_[at];
    if (is_ruling(line) || comment_in(line, shape_.separator)) return std::nullopt;
    Cells cells = shape_.separator == ' ' ? Cells() : delimited_cells(at);
    // Tabs may also just line the columns up.
    const bool by_tabs = shape_.separator == '\t';
    if (shape_.separator == ' ' ||
        (by_tabs && (cells.size() > headings_.size() || cells.size() == 1))) {
      cells = words_with_units(at);
    }
    if (cells == headings_ || std::ranges::all_of(cells, &std::string::empty)) return std::nullopt;
    return cells;
  }

  [[nodiscard]] Cells delimited_cells(std::size_t at) const {
    Cells cells = kept_cells(lines_[at], shape_.separator, file_, at + 1);
    for (std::size_t column = 0; column < std::min(cells.size(), headings_.size()); ++column) {
      const std::size_t comment = cells[column].find(" #");
      if (comment == std::string::npos || column == name_column_) continue;
      if (!looks_like_value(trim(cells[column].substr(0, comment)))) continue;
      cells[column] = std::string(trim(cells[column].substr(0, comment)));
      cells.resize(column + 1);
    }
    return cells;
  }

  /// "12.5 ms" is one cell, and so are the words of a remark in the last column.
  [[nodiscard]] Cells words_with_units(std::size_t at) const {
    Cells cells;
    for (std::string& word : kept_cells(lines_[at], ' ', file_, at + 1)) {
      const bool after_number = !cells.empty() && cells.size() - 1 != name_column_ &&
                                cells.size() <= headings_.size() && parse_number(cells.back());
      const bool in_last_remark = cells.size() == headings_.size() && is_remark_.back();
      if (in_last_remark || (after_number && is_unit_in(word, cells.size()))) {
        cells.back() += ' ' + word;
      } else {
        cells.push_back(std::move(word));
      }
    }
    return cells;
  }

  /// A name or a remark may well start with "min" or "second".
  [[nodiscard]] bool is_unit_in(const std::string& word, std::size_t column) const {
    if (column == name_column_ || parse_unit(word).dimension == Dimension::other) return false;
    const bool is_symbol = word.find('/') != word.npos || word.ends_with('B') ||
                           (word.size() <= 3 && word.ends_with('s'));
    return is_symbol || column >= headings_.size() || !is_remark_[column];
  }

  [[nodiscard]] std::string title_line(std::size_t at) const {
    std::string_view line = trim(lines_[at]);
    if (is_ruling(line)) return "";
    if (reads_as_row(at)) {
      fail_at(file_, at + 1, "expected a header before the first row; start a title with #");
    }
    while (line.ends_with(shape_.separator)) line.remove_suffix(1);
    return "## " + std::string(line);
  }

  /// A row that was sorted or pasted above the header must not vanish as a title. It is cut as any
  /// row is, and has only values where figures belong, in whatever spelling.
  [[nodiscard]] bool reads_as_row(std::size_t at) const {
    Cells cells;
    try {
      cells = row_at(at).value_or(Cells());
    } catch (const Error&) {
      return false;
    }
    bool has_value = false;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::string& cell = cells[column];
      const bool is_remark = column < headings_.size() && is_remark_[column];
      if (column == name_column_ || cell.empty()) continue;
      const std::string digits = replace_all(numbers_.plain(cell), ",", "");
      const bool is_value = means_absent(cell) || parse_number(cut_at_unit(digits).number);
      if (!is_value && !is_remark) return false;
      has_value |= is_value;
    }
    return has_value;
  }

  void add_row(Cells cells, std::size_t at, PlainTable& table) const {
    while (cells.size() < headings_.size() && is_remark_[cells.size()]) cells.emplace_back();
    if (cells.size() != headings_.size()) refuse_count(cells.size(), at);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (column == name_column_) continue;
      std::string& cell = cells[column];
      if (is_remark_[column] && !means_absent(cell)) {
        if (column > 0) refuse_stray_number(cells[column - 1], cell, at);
        table.remarks += printable(fmt::format("## {}: {}", cells[name_column_], cell));
        table.remarks += '\n';
      } else if (cell.empty()) {
        cell = "-";
      } else if (shape_.separator != ' ') {
        cell = numbers_.plain(cell);
      }
    }
    if (cells[name_column_].empty()) fail_at(file_, at + 1, "the row has no name");
    table.text += plain_line(cells);
    // Between other separators, the mark may be part of a cell.
    const auto has_mark = [](const std::string& cell) { return cell.find('#') != cell.npos; };
    if (shape_.separator == ' ' || std::ranges::none_of(cells, has_mark))
      table.text += comment_after_words(lines_[at]);
  }

  [[noreturn]] void refuse_count(std::size_t count, std::size_t at) const {
    const char* cure = "quote a name with spaces";
    if (count < headings_.size()) {
      cure = "write - for an absent value";
    } else if (shape_.separator == ',') {
      cure = "quote a name that holds a comma, and write no decimal comma or thousands separator";
    } else if (shape_.separator != ' ') {
      cure = "quote a cell that holds the separator";
    }
    fail_at(file_, at + 1, "{} cell{} where the header has {}; {}", count, count == 1 ? "" : "s",
            headings_.size(), cure);
  }

  /// Refuses a remark that starts with a number. The line may have been cut in the wrong place,
  /// which would leave a wrong figure before it.
  void refuse_stray_number(const std::string& before, const std::string& remark,
                           std::size_t at) const {
    const std::string first_word = remark.substr(0, remark.find(' '));
    if (lines_[at].find('"' + remark + '"') != std::string_view::npos) return;
    if (shape_.separator == ',' && formats::is_whole_number(before) &&
        formats::is_whole_number(first_word)) {
      fail_at(file_, at + 1, "'{},{}' could be one number with a decimal comma, or two cells; {}",
              before, first_word, "write a decimal point, or quote the remark");
    }
    if (shape_.separator == ' ' && parse_number(first_word)) {
      fail_at(file_, at + 1, "'{}' could be a figure or a remark; {}", first_word,
              "quote a name with spaces, and a remark that starts with a number");
    }
  }

  [[nodiscard]] std::string plain_line(const Cells& cells) const {
    std::string line;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (!is_remark_[column]) line += quote_word(cells[column]) + ' ';
    }
    return line;
  }

  std::string_view file_;
  std::vector<std::string_view> lines_;
  TableShape shape_;
  /// The headings as they are written, and as the names of metrics.
  Cells headings_;
  Cells names_;
  formats::OneWayNumbers numbers_;
  std::size_t name_column_ = 0;
  std::vector<bool> is_remark_;
};

}  // namespace

PlainTable plain_table(std::string_view text, std::string_view file) {
  constexpr std::size_t most_lines = 5'000'000;
  if (line_at(text, text.size()) > most_lines) {
    fail_at(file, most_lines, "the table is over the limit of {} lines", most_lines);
  }
  return KeptTable(text, file).plain();
}

}  // namespace benchgate::baseline
