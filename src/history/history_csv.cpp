#include "history/history_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "formats/csv.h"
#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::history {
namespace {

using formats::csv_cell;

namespace csv_column {
enum Place : std::size_t {
  suite,
  commit,
  unix_time,
  row,
  value,
  unit,
  metric,
  better,
  method,
  machine,
  config,
  compiler,
  stored_as,
  dirty,
  count
};
constexpr std::array<std::string_view, count> names = {
    "suite",  "commit", "unix_time", "row",    "value",    "unit",      "metric",
    "better", "method", "machine",   "config", "compiler", "stored_as", "dirty"};
}  // namespace csv_column

using CsvLine = std::array<std::string, csv_column::count>;

/// "Unix Time" gives "unix_time".
std::string column_name(std::string_view cell) {
  return replace_all(replace_all(lowercase(trim(cell)), " ", "_"), "-", "_");
}

struct CsvHeader {
  std::size_t offset = 0;
  char separator = ',';
};

/// A row that was sorted above the header must not vanish as a title.
void refuse_rows_in(std::string_view title, std::string_view file, char separator,
                    std::size_t value_place) {
  std::size_t number = 0;
  for (const std::string_view line : split(title, '\n')) {
    ++number;
    std::vector<std::string> cells;
    try {
      formats::CsvReader(line, file, separator, number).next(cells);
    } catch (const Error&) {
      continue;
    }
    if (!line.starts_with('#') && cells.size() > std::max<std::size_t>(value_place, 3) &&
        parse_number(replace_all(trim(cells[value_place]), ",", ""))) {
      fail_at(file, number, "expected a header before the first row; start a title with #");
    }
  }
}

/// The first line that names a `value` column; a title or a comment may stand above it.
CsvHeader find_csv_header(std::string_view text, std::string_view file) {
  constexpr int most_title_lines = 50;
  std::size_t offset = 0;
  constexpr std::string_view no_header =
      "no header with the columns suite,commit,unix_time,row,value,unit";
  for (int skipped = 0; offset < text.size(); ++skipped) {
    if (skipped > most_title_lines) {
      fail_at(file, skipped, "not a history: {} within the limit of {} title lines", no_header,
              most_title_lines);
    }
    const std::string_view line = text.substr(offset, text.find('\n', offset) - offset);
    for (const char separator : {',', ';', '\t', '|'}) {
      const auto cells = split(line.substr(0, 1 << 16), separator);
      const auto is_value = [](std::string_view cell) {
        return column_name(replace_all(cell, "\"", "")) == "value";
      };
      const auto value = std::ranges::find_if(cells, is_value);
      if (cells.size() < 2 || value == cells.end()) continue;
      refuse_rows_in(text.substr(0, offset), file, separator, value - cells.begin());
      return {offset, separator};
    }
    offset += line.size() + 1;
  }
  fail_at(file, 1, "not a history: {}", no_header);
}

class HistoryCsvParser {
 public:
  HistoryCsvParser(std::string_view text, std::string_view file, CsvHeader header)
      : file_(file),
        reader_(text.substr(header.offset), file, header.separator, line_at(text, header.offset)) {}

  std::vector<NamedRun> parse() && {
    read_header();
    ImportedRuns runs;
    while (reader_.next(cells_)) {
      if (cells_ == header_ || is_comment()) continue;
      while (cells_.size() > header_.size() && cells_.back().empty()) cells_.pop_back();
      if (cells_.size() > header_.size() || cells_.size() < cells_needed_) {
        refuse(
            fmt::format("{} cells, but the header has {}; quote a cell that holds the separator, "
                        "and write numbers with a decimal point",
                        cells_.size(), header_.size()));
      }
      read_line(runs);
    }
    return std::move(runs).finish();
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    fail_at(file_, reader_.line(), "{}", cause);
  }

  [[nodiscard]] bool is_comment() const {
    return cells_[0].starts_with('#') &&
           std::all_of(cells_.begin() + 1, cells_.end(), std::mem_fn(&std::string::empty));
  }

  void read_header() {
    reader_.next(header_);
    places_.fill(std::string::npos);
    for (std::size_t place = 0; place < header_.size(); ++place) {
      const auto known = std::ranges::find(csv_column::names, column_name(header_[place]));
      if (known == csv_column::names.end()) continue;
      const std::size_t column = known - csv_column::names.begin();
      if (places_[column] != std::string::npos)
        refuse(fmt::format("the column '{}' stands twice", *known));
      places_[column] = place;
      if (column <= csv_column::unit) cells_needed_ = place + 1;
    }
    for (std::size_t column = csv_column::commit; column <= csv_column::unit; ++column) {
      if (places_[column] != std::string::npos) continue;
      refuse(fmt::format("the header lacks the column '{}'", csv_column::names[column]));
    }
  }

  [[nodiscard]] std::string cell(csv_column::Place column) const {
    return places_[column] < cells_.size() ? formats::without_formula_guard(cells_[places_[column]])
                                           : "";
  }

  [[nodiscard]] double number(csv_column::Place column) const {
    const auto parsed = reader_.number_in(cell(column));
    if (!parsed)
      refuse(fmt::format("{}: {}", csv_column::names[column], why_not_a_number(cell(column))));
    return *parsed;
  }

  [[nodiscard]] std::int64_t seconds() const {
    const double time = number(csv_column::unix_time);
    // As seconds this would be past the year 9999, so it is JavaScript's milliseconds.
    const double whole = std::floor(time > latest_unix_time ? time / 1000 : time);
    if (whole < 0 || whole > latest_unix_time) {
      refuse(fmt::format("unix_time: {} is not a count of seconds since 1970", time));
    }
    return static_cast<std::int64_t>(whole);
  }

  void read_line(ImportedRuns& runs) const {
    using namespace csv_column;
    const std::string text = lowercase(trim(cell(value)));
    if (text.empty() || text == "-" || text == "nan" || text == "n/a" || text == "na" ||
        text == "null")
      return;
    Figure figure = {
        {.suite = cell(suite), .row = cell(row), .metric = history_metric_for(cell(unit))}};
    if (figure.row.empty()) refuse("the row has no name");
    if (figure.suite.empty()) figure.suite = "main";
    if (!cell(metric).empty()) figure.metric.name = metric_name(cell(metric));
    figure.metric.method = cell(method);
    if (const std::string word = lowercase(cell(better)); !word.empty()) {
      const auto parsed = parse_better(word);
      if (!parsed) refuse(fmt::format("better: '{}' is not lower, higher, exact or unknown", word));
      figure.metric.better = *parsed;
    }
    const double scaled = in_metric_unit(number(value), cell(unit));
    if (!std::isfinite(scaled)) refuse("the value is too large");
    runs.add(cell(stored_as),
             {cell(commit),
              seconds(),
              {cell(machine), cell(config), cell(compiler)},
              cell(dirty) == "1"},
             std::move(figure), scaled);
  }

  std::string_view file_;
  formats::CsvReader reader_;
  std::vector<std::string> header_;
  std::vector<std::string> cells_;
  std::array<std::size_t, csv_column::count> places_{};
  std::size_t cells_needed_ = 0;
};

/// Calls `visit` for each value, run by run. A cell that a reader would infer is left empty.
template <typename Visit>
void visit_csv_lines(const Timeline& timeline, bool with_name, const Visit& visit) {
  using namespace csv_column;
  std::vector<CsvLine> lines;
  std::vector<std::vector<std::pair<std::size_t, double>>> values_by_run(timeline.runs().size());
  for (const Series& series : timeline.series()) {
    for (std::size_t i = 0; i < series.runs.size(); ++i) {
      values_by_run[series.runs[i]].emplace_back(lines.size(), series.values[i]);
    }
    CsvLine& line = lines.emplace_back();
    const Metric inferred = history_metric_for(series.metric.unit);
    line[suite] = csv_cell(series.suite);
    line[row] = csv_cell(series.row);
    line[unit] = csv_cell(series.metric.unit);
    line[method] = csv_cell(series.metric.method);
    if (series.metric.name != inferred.name) line[metric] = csv_cell(series.metric.name);
    if (series.metric.better != inferred.better) line[better] = to_string(series.metric.better);
    if (with_name) line[stored_as] = csv_cell(timeline.name());
  }
  for (std::size_t place = 0; place < values_by_run.size(); ++place) {
    const RunStamp& run = timeline.runs()[place];
    const std::pair<Place, std::string> run_cells[] = {{commit, csv_cell(run.commit)},
                                                       {unix_time, std::to_string(run.unix_time)},
                                                       {machine, csv_cell(run.origin.machine)},
                                                       {config, csv_cell(run.origin.config)},
                                                       {compiler, csv_cell(run.origin.compiler)},
                                                       {dirty, run.dirty ? "1" : ""}};
    for (const auto& [series, number] : values_by_run[place]) {
      for (const auto& [column, text] : run_cells) lines[series][column] = text;
      lines[series][value] = fmt::format("{}", number);
      visit(lines[series]);
    }
  }
}

}  // namespace

std::vector<NamedRun> parse_history_csv(std::string_view text, std::string_view file) {
  return HistoryCsvParser(text, file, find_csv_header(text, file)).parse();
}

std::string format_history_csv(const std::vector<Timeline>& timelines) {
  std::array<bool, csv_column::count> used{};
  std::fill_n(used.begin(), csv_column::unit + 1, true);
  std::string text;
  const auto note_use = [&](const CsvLine& line) {
    for (std::size_t column = 0; column < line.size(); ++column)
      used[column] |= !line[column].empty();
  };
  const auto write = [&](const auto& line) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      if (used[column]) text.append(line[column]).push_back(',');
    }
    text.back() = '\n';
  };
  for (const Timeline& timeline : timelines)
    visit_csv_lines(timeline, timelines.size() > 1, note_use);
  write(csv_column::names);
  for (const Timeline& timeline : timelines) visit_csv_lines(timeline, timelines.size() > 1, write);
  return text;
}

}  // namespace benchgate::history
