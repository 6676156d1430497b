#include "baseline/kept_cells.h"

#include <algorithm>

#include "baseline/table_words.h"
#include "formats/csv.h"
#include "model/figure.h"
#include "model/unit.h"

namespace benchgate::baseline {
namespace {

constexpr int most_lines_of_title = 50;

bool holds_cells(std::string_view line) {
  line = trim(line);
  return !line.starts_with('#') && !line.starts_with("\"#") && !is_ruling(line);
}

/// Gives no cells for a line that can't be cut. Such a line is part of the title, or is refused
/// later.
Cells cells_or_none(std::string_view line, char separator) {
  try {
    Cells cells = kept_cells(line, separator, "", 0);
    std::erase(cells, "");
    return cells;
  } catch (const Error&) {
    return {};
  }
}

int likeness_to_header(const Cells& cells, const Cells& below) {
  const auto is_number = [](const std::string& cell) { return parse_number(cell).has_value(); };
  if (cells.size() < 2 || std::ranges::any_of(cells, is_number)) return 0;
  const auto is_metric = [](const std::string& cell) {
    return cell.find_first_of(" \t,;|") == cell.npos &&
           metric_from_name(cell).better != Better::unknown;
  };
  return (std::ranges::any_of(cells, is_metric) ? 2 : 0) +
         (std::ranges::any_of(cells, is_name_heading) ? 2 : 0) +
         (std::ranges::any_of(below, looks_like_value) ? 2 : 0) +
         (below.size() == cells.size() ? 1 : 0);
}

}  // namespace

TableShape find_table_shape(const std::vector<std::string_view>& lines) {
  auto line = std::ranges::find_if(lines, holds_cells);
  TableShape best = {static_cast<std::size_t>(line - lines.begin())};
  int best_likeness = 1;
  for (int tried = 0; line != lines.end() && tried <= most_lines_of_title; ++tried) {
    const auto below = std::find_if(line + 1, lines.end(), holds_cells);
    for (const char separator : {';', ',', '|', '\t', ' '}) {
      const int likeness =
          likeness_to_header(cells_or_none(*line, separator),
                             below == lines.end() ? Cells() : cells_or_none(*below, separator));
      if (likeness <= best_likeness) continue;
      best_likeness = likeness;
      best = {static_cast<std::size_t>(line - lines.begin()), separator};
    }
    line = below;
  }
  return best;
}

Cells kept_cells(std::string_view line, char separator, std::string_view file, std::size_t number) {
  Cells cells;
  if (separator != ' ') {
    formats::CsvReader(line, file, separator, number).next(cells);
    for (std::string& cell : cells) cell = std::string(trim(with_plain_spaces(cell)));
    return cells;
  }
  try {
    for (std::string_view word;
         cells.size() <= max_table_columns && !(word = take_word(line)).empty();) {
      cells.push_back(unquote_word(word));
    }
  } catch (const Error& error) {
    fail_at(file, number, "{}", error.what());
  }
  return cells;
}

bool looks_like_value(std::string_view cell) {
  const std::size_t digit = cell.find_first_of("0123456789");
  return (digit != cell.npos && cell.find_first_not_of("+-.") == digit) || means_absent(cell);
}

bool is_ruling(std::string_view line) {
  if (line.starts_with("```")) return true;
  return line.find_first_not_of("-=+:|,; \t") == line.npos;
}

}  // namespace benchgate::baseline
