// The output of `go test -bench`: result lines, under "key: value" lines that say where they ran.
#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "formats/json.h"
#include "formats/readers.h"
#include "model/console_only.h"
#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::formats {
namespace {

// One line of the usual output, which `go test -json` wraps in events.

struct GoLine {
  std::string text;
  /// The line of the event that ended it.
  std::size_t number = 0;
};

/// An event may hold part of a line, and the events of several packages may be mixed.
struct PackageOutput {
  std::vector<GoLine> lines;
  bool line_is_open = false;

  void add(std::string_view text, std::size_t number) {
    while (!text.empty()) {
      if (!line_is_open) lines.emplace_back();
      const std::size_t end = text.find('\n');
      lines.back().text += text.substr(0, end);
      lines.back().number = number;
      line_is_open = end == text.npos;
      text.remove_prefix(line_is_open ? text.size() : end + 1);
    }
  }
};

bool has_go_events(std::string_view text) {
  return has_json_key(text, "Action") && has_json_key(text, "Output");
}

/// The lines that `go test` would have printed, package by package.
std::vector<GoLine> lines_of_go_events(const ToolOutput& output) {
  const JsonSource source = {output.text(), output.file()};
  std::vector<PackageOutput> packages;
  std::unordered_map<std::string, std::size_t> places;
  const auto package = [&](const std::string& name) -> PackageOutput& {
    const auto [place, is_new] = places.try_emplace(name, packages.size());
    return is_new ? packages.emplace_back() : packages[place->second];
  };
  output.each_line([&](std::string_view line, std::size_t number) {
    // Go before 1.24 tells of a failed build in plain text.
    if (!trim(line).starts_with("{\"")) return package("").add(std::string(line) + '\n', number);
    const JsonValue event =
        parse_json(source, {}, line.data() - source.text.data(), /*amid_text=*/true);
    const JsonValue* const text = event.find("Output");
    const JsonValue* const name = event.find("Package");
    if (text == nullptr || event.at("Action").string() != "output") return;
    package(name == nullptr ? "" : name->string()).add(strip_colour(text->string()), number);
  });
  std::vector<GoLine> lines;
  for (PackageOutput& each : packages) std::ranges::move(each.lines, std::back_inserter(lines));
  return lines;
}

using Fields = std::vector<std::string_view>;
using GoSettings = std::map<std::string_view, std::string_view>;

/// Go prints only a few settings, so any keys past this many are a program's own output.
constexpr std::size_t most_go_settings = 32;

bool is_lower_case(char c) { return c >= 'a' && c <= 'z'; }

/// "Benchmarking" is not one: Go wants no lower-case letter after the prefix.
bool is_go_name(std::string_view word) {
  constexpr std::string_view prefix = "Benchmark";
  return word.starts_with(prefix) && (word == prefix || !is_lower_case(word[prefix.size()]));
}

/// What could be the "-8" that Go appends for two processors or more; empty when there is none.
std::string_view processor_suffix(std::string_view name) {
  const std::size_t dash = name.rfind('-');
  const std::string_view count = dash == name.npos ? "" : name.substr(dash + 1);
  return is_whole_number(count) && count != "1" && count[0] != '0' ? name.substr(dash) : "";
}

/// A function's name holds no dash, so only a sub-benchmark's can end in a number of its own.
bool surely_counts_processors(std::string_view name, std::string_view suffix) {
  name.remove_suffix(suffix.size());
  return name.find('/') == name.npos || is_whole_number(name.substr(name.size() - 1));
}

struct GoCase {
  std::string_view name;
  std::size_t settings = 0;
  /// The end of the name that counts processors.
  std::string_view suffix;
  /// Whether the output proves that the suffix counts processors, as it does under -v.
  bool suffix_is_sure = false;
  bool has_result = false;
  std::map<std::string_view, std::vector<double>> samples_by_unit;
  std::string failure;
  /// Why it may lack a time.
  std::string absence;
};

class GoReport {
 public:
  explicit GoReport(const ToolOutput& output) : output_(output) {
    const auto read = [this](std::string_view line, std::size_t number) {
      line_ = number;
      read_line(line);
      previous_line_ = line;
    };
    if (has_go_events(output.text())) {
      event_lines_ = lines_of_go_events(output);
      for (const GoLine& line : event_lines_) read(line.text, line.number);
    } else {
      output.each_line(read);
    }
    if (!awaited_.empty() && awaited_line_ == line_) {
      fail_at(output.file(), line_, "{} has no result; was the output truncated?", awaited_);
    }
    // Go ends every line, so a last one without an end may have lost part of its unit.
    if (event_lines_.empty() && result_line_ == line_ && line_ > 0 &&
        !output.text().ends_with('\n') && !output.text().ends_with("/op") &&
        !output.text().ends_with("/s")) {
      fail_at(output.file(), line_, "the line has no end; was the output truncated?");
    }
    doubt_large_suffixes();
  }

  void add_to(FigureList& figures) const {
    const std::string_view suffix = shared_suffix();
    std::map<std::string_view, std::set<std::string_view>> keys_by_name;
    std::map<std::string_view, std::size_t> first_settings;
    for (const GoCase& each : cases_) {
      const std::string_view stem = stem_of(each, suffix);
      const std::size_t first = first_settings.try_emplace(stem, each.settings).first->second;
      note_differences(*settings_[first], *settings_[each.settings], keys_by_name[stem]);
    }
    const auto name_of = [&](const GoCase& each) {
      return case_name(each, suffix, keys_by_name[stem_of(each, suffix)]);
    };
    // Under -count or -cpu, a benchmark may run and be skipped too.
    std::set<std::string> only_skipped;
    for (const GoCase& each : cases_) {
      if (was_skipped(each)) only_skipped.insert(name_of(each));
    }
    for (const GoCase& each : cases_) {
      if (!only_skipped.empty() && !was_skipped(each)) only_skipped.erase(name_of(each));
    }
    for (const GoCase& each : cases_) {
      const std::string name = name_of(each);
      if (was_skipped(each) && !only_skipped.contains(name)) continue;
      const std::string row = figures.new_row(name, full_name(each, name, suffix));
      if (!each.failure.empty()) {
        figures.add_failure(row, time_metric(), each.failure);
      } else if (each.samples_by_unit.empty()) {
        figures.add_skipped(row, each.absence);
      } else {
        add_metrics(each, row, figures);
      }
    }
  }

 private:
  void read_line(std::string_view line) {
    const Fields fields = fields_of(line);
    if (fields.empty()) return;
    if (trim(line).ends_with("--- FAIL:")) {
      fail_at(output_.file(), line_, "the failure has no name; was the output truncated?");
    }
    if (const std::size_t mark = line.find("--- FAIL: "); mark != line.npos) {
      const std::string_view name = fields_of(line.substr(mark)).at(2);
      case_named(name).failure = fmt::format("it failed, at line {} of {}", line_, output_.file());
      failure_named_ = true;
      awaited_ = {};
    } else if (const std::size_t skip = line.find("--- SKIP: Benchmark"); skip != line.npos) {
      read_skip(fields_of(line.substr(skip)).at(2));
    } else if (fields[0] == "FAIL" && fields.size() > 1) {
      // A panic or a failed build names only the package.
      if (!std::exchange(failure_named_, false) || !awaited_.empty()) {
        case_named(awaited_.empty() ? fields[1] : awaited_).failure =
            fmt::format("the package failed: {}", trim(line));
      }
      awaited_ = {};
    } else if (is_go_name(fields[0])) {
      awaited_ = fields[0];
      awaited_line_ = line_;
      // Under -v a name comes alone before it runs, and without the suffix.
      if (line == fields[0]) announced_.insert(line);
      // A plain "Benchmark 1 of 3" is somebody's progress message.
      const bool chatter = fields[0] == "Benchmark" && fields.size() > 1 &&
                           (fields.size() < 3 || !parse_number(fields[2]));
      if (chatter) awaited_ = {};
      const bool counted =
          fields.size() > 1 && fields[1].find_first_not_of("0123456789,") == std::string_view::npos;
      if (!chatter && counted) read_result(fields, 2);
    } else if (!awaited_.empty() && fields.size() > 2 && is_whole_number(fields[0]) &&
               fields[2] == "ns/op") {
      // What a benchmark prints lands between its name and its result.
      read_result(fields, 1);
    } else if (fields[0] == "Unit" && fields.size() > 2) {
      read_unit_line(fields);
    } else if (awaited_.empty() && is_lower_case(line[0]) && fields[0].ends_with(':')) {
      read_setting(fields[0].substr(0, fields[0].size() - 1), trim(line.substr(fields[0].size())));
    } else if (fields[0] == "PASS" || fields[0] == "ok") {
      awaited_ = {};
    }
  }

  void read_skip(std::string_view name) {
    awaited_ = {};
    announced_.insert(name);
    std::string& absence = case_named(name).absence = "the benchmark was skipped";
    // What it logged last is its reason.
    if (previous_line_.starts_with("    "))
      absence.append(": ").append(console_only(trim(previous_line_)));
  }

  void read_result(const Fields& fields, std::size_t first) {
    const std::string_view name = std::exchange(awaited_, {});
    if ((fields.size() - first) % 2 != 0) {
      fail_at(output_.file(), line_, "{} needs pairs of a value and a unit; was it truncated?",
              name);
    }
    if (!is_whole_number(fields[first - 1])) {
      fail_at(output_.file(), line_, "{}", why_not_a_reported_number(fields[first - 1]));
    }
    result_line_ = line_;
    GoCase& result = case_named(name);
    result.has_result = true;
    // A benchmark that is skipped after its first trial still gets a line, with nothing measured.
    if (parse_number(fields[first - 1]) == 0) {
      result.absence = "the benchmark ran no iterations";
      return;
    }
    if (fields.size() == first) result.absence = "the benchmark reported no figure";
    for (std::size_t at = first; at < fields.size(); at += 2) {
      const std::string_view unit = fields[at + 1];
      std::vector<double>& samples = result.samples_by_unit[unit];
      const auto value = parse_number(fields[at]);
      if (!value && fields[at] != "NaN" && !fields[at].ends_with("Inf")) {
        fail_at(output_.file(), line_, "{}", why_not_a_reported_number(fields[at]));
      }
      if (value.value_or(0) < 0 && parse_unit(unit).dimension == Dimension::time) {
        fail_at(output_.file(), line_, "the time of {} is negative", name);
      }
      // Go takes a time of 0 to mean that there is none.
      if (value && (*value != 0 || unit != "ns/op")) samples.push_back(*value);
    }
  }

  void read_unit_line(const Fields& fields) {
    for (const std::string_view property : fields) {
      if (property == "assume=exact") directions_.try_emplace(fields[1], Better::exact);
      if (property == "better=lower") directions_[fields[1]] = Better::lower;
      if (property == "better=higher") directions_[fields[1]] = Better::higher;
    }
  }

  void read_setting(std::string_view key, std::string_view value) {
    if (current_.size() < most_go_settings || current_.contains(key)) current_[key] = value;
    current_number_.reset();
  }

  GoCase& case_named(std::string_view name) {
    if (!current_number_) {
      const auto [known, is_new] = settings_numbers_.try_emplace(current_, settings_.size());
      if (is_new) settings_.push_back(&known->first);
      current_number_ = known->second;
    }
    const auto [place, is_new] = places_.try_emplace({name, *current_number_}, cases_.size());
    if (!is_new) return cases_[place->second];
    const std::string_view suffix = processor_suffix(name);
    const bool sure = announced_.contains(name.substr(0, name.size() - suffix.size())) ||
                      surely_counts_processors(name, suffix);
    const bool own_ending = announced_.contains(name) && name.find('/') != name.npos;
    return cases_.emplace_back(GoCase{name, *current_number_, own_ending ? "" : suffix, sure});
  }

  /// With nothing to show otherwise, the end of `BenchmarkCopy/size-1024` is a size.
  void doubt_large_suffixes() {
    constexpr double most_likely_processors = 255;
    std::set<std::string_view> sure;
    for (const GoCase& each : cases_) {
      if (each.suffix_is_sure) sure.insert(each.suffix);
    }
    for (GoCase& each : cases_) {
      if (each.suffix.empty() || sure.contains(each.suffix)) continue;
      if (parse_number(each.suffix.substr(1)) > most_likely_processors) each.suffix = {};
    }
  }

  static bool was_skipped(const GoCase& each) { return !each.has_result && each.failure.empty(); }

  static std::string_view stem_of(const GoCase& each, std::string_view shared_suffix) {
    return each.name.substr(
        0, each.name.size() - (each.suffix == shared_suffix ? shared_suffix.size() : 0));
  }

  /// The processor suffix that every result has, which describes the machine. Empty if they differ,
  /// since each is then part of its case's name.
  [[nodiscard]] std::string_view shared_suffix() const {
    std::set<std::string_view> suffixes;
    for (const GoCase& each : cases_) {
      if (each.has_result && each.failure.empty()) suffixes.insert(each.suffix);
    }
    return suffixes.size() == 1 ? *suffixes.begin() : "";
  }

  static void note_differences(const GoSettings& one, const GoSettings& later,
                               std::set<std::string_view>& keys) {
    for (const auto& [key, value] : later) {
      if (!one.contains(key) || one.at(key) != value) keys.insert(key);
    }
  }

  /// The name, with the settings that tell it from its namesakes.
  [[nodiscard]] std::string case_name(const GoCase& each, std::string_view suffix,
                                      const std::set<std::string_view>& keys) const {
    std::string name(stem_of(each, suffix));
    for (const auto& [key, value] : *settings_[each.settings]) {
      // Where the package tells namesakes apart, use no other key. It may be a test's own output,
      // which can differ in the next run.
      if (!keys.contains(key) || (key != "pkg" && keys.contains("pkg"))) continue;
      name = key == "pkg" ? fmt::format("{}/{}", value, name)
                          : fmt::format("{}/{}={}", name, key, value);
    }
    return name;
  }

  /// The package and the suffix, where `name` leaves them out.
  [[nodiscard]] std::string full_name(const GoCase& each, std::string_view name,
                                      std::string_view suffix) const {
    const GoSettings& settings = *settings_[each.settings];
    std::string pattern;
    if (settings.contains("pkg") && is_go_name(name)) pattern.append(settings.at("pkg")) += '/';
    return pattern.append("{}").append(suffix);
  }

  void add_metrics(const GoCase& each, const std::string& row, FigureList& figures) const {
    std::map<std::string, std::pair<Metric, Reported>> columns;
    for (const auto& [written, samples] : each.samples_by_unit) {
      const Unit unit = parse_unit(written);
      Metric metric = go_metric(written);
      if (directions_.contains(written)) metric.better = directions_.at(written);
      auto& [column, reported] = columns[metric.name];
      column = metric;
      for (const double sample : samples) reported.samples.push_back(scaled(sample, unit.scale));
    }
    if (auto time = columns.extract("time_ms")) {
      figures.add(row, time.mapped().first, std::move(time.mapped().second));
    }
    for (auto& [name, column] : columns) figures.add(row, column.first, std::move(column.second));
  }

  const ToolOutput& output_;
  std::vector<GoLine> event_lines_;
  std::size_t line_ = 0;
  std::string_view previous_line_;
  std::unordered_set<std::string_view> announced_;
  /// A name whose result has not come yet.
  std::string_view awaited_;
  std::size_t awaited_line_ = 0;
  std::size_t result_line_ = 0;
  bool failure_named_ = false;

  GoSettings current_;
  std::optional<std::size_t> current_number_;
  std::map<GoSettings, std::size_t> settings_numbers_;
  std::vector<const GoSettings*> settings_;

  std::vector<GoCase> cases_;
  std::map<std::pair<std::string_view, std::size_t>, std::size_t> places_;
  std::map<std::string_view, Better> directions_;
};

}  // namespace

Metric go_metric(std::string_view written) {
  const Unit unit = parse_unit(written);
  Metric metric = metric_for_unit(unit);
  if (unit.dimension != Dimension::rate && !(metric == time_metric() && written.ends_with("/op")))
    metric.name = metric_name(valid_utf8(written));
  if (written == "B/op" || written == "allocs/op") metric.better = Better::lower;
  return metric;
}

bool looks_like_go(std::string_view text) {
  if (text.find("--- FAIL: Benchmark") != text.npos ||
      text.find("--- SKIP: Benchmark") != text.npos || text.find("goarch: ") != text.npos ||
      has_go_events(text)) {
    return true;
  }
  for (std::size_t at = 0; (at = text.find("Benchmark", at)) != text.npos;) {
    const std::size_t end = text.find('\n', at);
    const Fields fields = fields_of(text.substr(at, end - at));
    // The unit tells a result from a row of a baseline table.
    if (fields.size() > 3 && is_go_name(fields[0]) && is_whole_number(fields[1]) &&
        cut_at_unit(fields[2]).number == fields[2] && cut_at_unit(fields[3]).number.empty()) {
      return true;
    }
    at = end;
  }
  return false;
}

void read_go(const ToolOutput& output, FigureList& figures) { GoReport(output).add_to(figures); }

}  // namespace benchgate::formats
