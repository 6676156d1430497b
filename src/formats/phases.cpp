// Where a compiler spent its time: Slang's "[*]" lines, and -ftime-report of GCC and Clang.
#include <algorithm>
#include <unordered_map>

#include "formats/readers.h"
#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::formats {
namespace {

constexpr std::string_view marked_phase = "[*]";
constexpr std::string_view gcc_heading = "Time variable";
constexpr double gcc_step_ms = 10;
constexpr std::string_view clang_rule = "===---";
constexpr std::string_view clang_total = "Total Execution Time:";

bool starts_with_digit(std::string_view word) { return is_whole_number(word.substr(0, 1)); }

/// "lang. deferred" gives "lang_deferred".
std::string snake_case(std::string_view title) {
  std::string name = lowercase(title);
  const auto is_mark = [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); };
  std::ranges::replace_if(name, is_mark, ' ');
  const auto words = fields_of(name);
  return join({words.begin(), words.end()}, "_");
}

class PhaseReport {
 public:
  explicit PhaseReport(const ToolOutput& output) : file_(output.file()) {
    output.each_line([this](std::string_view line, std::size_t number) {
      line_ = number;
      read_line(trim(line));
    });
    if (gcc_wall_column_) {
      fail_at(file_, line_, "the time report ends before its TOTAL; was it truncated?");
    }
  }

  void add_to(FigureList& figures) const {
    for (const Phase& phase : phases_) {
      figures.add(figures.own_row("phases"), time_metric(phase.name + "_ms"),
                  {.samples = {phase.ms}, .step = phase.step_ms}, phase.offered);
    }
  }

 private:
  struct Phase {
    std::string name;
    Offered offered;
    double step_ms = 0;
    double ms = 0;
  };

  void read_line(std::string_view line) {
    if (const std::size_t mark = line.find(marked_phase); mark != line.npos) {
      read_marked_line(fields_of(line.substr(mark + marked_phase.size())));
    } else if (line.starts_with(gcc_heading)) {
      const auto columns = fields_of(line.substr(gcc_heading.size()));
      gcc_wall_column_ = std::ranges::find(columns, "wall") - columns.begin();
    } else if (gcc_wall_column_) {
      read_gcc_line(line, *gcc_wall_column_);
    } else if (line.starts_with(clang_total)) {
      read_clang_total(line);
    } else if (!line.empty() && !line.starts_with(clang_rule)) {
      clang_title_ = line;
    }
  }

  /// A name, a count and a time, perhaps with a time per operation after them.
  void read_marked_line(std::vector<std::string_view> fields) {
    // A unit may stand apart from its number.
    const auto take_time = [&fields] {
      NumberAndUnit time = cut_at_unit(fields.back());
      fields.pop_back();
      if (time.number.empty() && !fields.empty() && cut_at_unit(fields.back()).unit.empty()) {
        time.number = fields.back();
        fields.pop_back();
      }
      return time;
    };
    if (!fields.empty() && fields.back().ends_with("/op")) take_time();
    if (fields.size() < 3) return;
    const auto [number, unit] = take_time();
    const bool counted = fields.size() > 1 && cut_at_unit(fields.back()).unit.empty();
    if (!counted || number.find_first_of("0123456789") == number.npos) return;
    const Unit known = parse_unit(unit);
    if (known.dimension != Dimension::time) {
      fail_at(file_, line_, "unknown time unit '{}'; use ns, us, ms or s", printable(unit));
    }
    const std::string name = join({fields.begin(), fields.end() - 1}, "_");
    add(metric_name(valid_utf8(name)), number, known.scale, Offered::always);
  }

  /// "phase parsing : 0.21 ( 84%) 0.15 ( 88%) 0.39 ( 81%) 16M ( 85%)", in seconds.
  void read_gcc_line(std::string_view line, std::size_t wall_column) {
    const std::size_t colon = line.rfind(':');
    if (colon == line.npos) return;
    auto cells = fields_of(line.substr(colon + 1));
    std::erase_if(cells, [](auto cell) { return cell.starts_with('(') || cell.ends_with(')'); });
    if (cells.size() <= wall_column || !starts_with_digit(cells[0])) return;
    const std::string name = snake_case(line.substr(0, colon));
    constexpr std::string_view prefix = "phase_";
    const bool is_phase = name.starts_with(prefix);
    // The other timers overlap the phases, and come and go as they round to 0.
    add(name.substr(is_phase ? prefix.size() : 0), cells[wall_column], 1e3,
        is_phase || name == "total" ? Offered::always : Offered::on_request, gcc_step_ms);
    if (name == "total") gcc_wall_column_.reset();
  }

  /// "Total Execution Time: 0.3139 seconds (0.3826 wall clock)", under the group's title.
  void read_clang_total(std::string_view line) {
    const auto fields = fields_of(line.substr(line.find('(') + 1));
    if (fields.size() != 3 || fields[1] != "wall") {
      fail_at(file_, line_, "the total has no wall-clock time; was it truncated?");
    }
    std::string name = snake_case(clang_title_);
    for (const std::string_view ending : {"_timing_report", "_time_report"}) {
      if (name.ends_with(ending)) name.resize(name.size() - ending.size());
    }
    add(name, fields[0], 1e3, Offered::always);
  }

  /// A phase that comes again, as with several source files, adds up.
  void add(const std::string& name, std::string_view number, double to_ms, Offered offered,
           double step_ms = 0) {
    const auto value = parse_number(number);
    if (!value) fail_at(file_, line_, "{}", why_not_a_reported_number(number));
    if (*value < 0) fail_at(file_, line_, "the time of '{}' is negative", name);
    const auto [place, is_new] = places_.try_emplace(name, phases_.size());
    if (is_new) phases_.push_back({name, offered, step_ms});
    phases_[place->second].ms += scaled(*value, to_ms);
  }

  std::string_view file_;
  std::size_t line_ = 0;
  /// Set inside a report of GCC's.
  std::optional<std::size_t> gcc_wall_column_;
  std::string_view clang_title_;
  std::vector<Phase> phases_;
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace

bool looks_like_phases(std::string_view text) {
  if (text.find(gcc_heading) != text.npos || text.find(clang_total) != text.npos) return true;
  for (std::size_t at = 0; (at = text.find(marked_phase, at)) != text.npos;) {
    const std::size_t end = text.find('\n', at);
    const auto fields = fields_of(text.substr(at, end - at));
    const auto count_and_time = [](std::string_view count, std::string_view time) {
      return is_whole_number(count) && starts_with_digit(time);
    };
    if (std::ranges::adjacent_find(fields, count_and_time) != fields.end()) return true;
    at = end;
  }
  return false;
}

void read_phases(const ToolOutput& output, FigureList& figures) {
  PhaseReport(output).add_to(figures);
}

}  // namespace benchgate::formats
