// hyperfine's --export-json and --export-csv, of the releases 1 and 2: an entry for each command.
#include <deque>
#include <map>
#include <unordered_map>

#include "formats/csv.h"
#include "formats/json.h"
#include "formats/readers.h"
#include "model/error.h"
#include "model/text.h"

namespace benchgate::formats {
namespace {

constexpr CsvMarks hyperfine_csv = {"command", "mean"};

struct HyperfineResult {
  std::string name;
  std::map<std::string, std::string> parameters;
  std::string failure;
  /// In ms.
  Reported wall;
  std::optional<double> cpu_ms;

  void add_cpu(std::optional<double> ms) {
    if (ms) cpu_ms = cpu_ms.value_or(0) + *ms;
  }
};

/// Nothing for a unit that is no time's. Without a unit, hyperfine means seconds.
std::optional<double> hyperfine_unit_ms(std::string_view name) {
  if (name.empty()) return 1e3;
  const Unit unit = parse_unit(name);
  return unit.dimension == Dimension::time ? std::optional(unit.scale) : std::nullopt;
}

/// The member `key` of an object that may name its unit.
std::optional<double> hyperfine_ms(const JsonValue& object, std::string_view key) {
  const JsonValue* const member = object.find(key);
  const auto time = member == nullptr ? std::nullopt : member->time();
  if (!time) return std::nullopt;
  const JsonValue* const unit = object.find("unit");
  const std::string name = unit == nullptr ? "" : unit->string();
  const auto to_ms = hyperfine_unit_ms(name);
  if (!to_ms) object.refuse(fmt::format("unknown time unit '{}'", name));
  return scaled(*time, *to_ms);
}

void read_hyperfine_estimates(const JsonValue& object, Reported& wall) {
  wall.mean = hyperfine_ms(object, "mean");
  wall.median = hyperfine_ms(object, "median");
  wall.stddev = hyperfine_ms(object, "stddev");
}

void read_exit_code(const JsonValue& code, HyperfineResult& result) {
  const auto status = code.number();
  if (!status) result.failure = "a signal ended the command";
  if (status.value_or(0) != 0) result.failure = fmt::format("the command exited with {}", *status);
}

void read_hyperfine_summary(const JsonValue& summary, HyperfineResult& result) {
  for (const JsonValue& metric : summary.members()) {
    if (metric.key() == "time_wall_clock") read_hyperfine_estimates(metric, result.wall);
    if (metric.key() == "time_user" || metric.key() == "time_system") {
      result.add_cpu(hyperfine_ms(metric, "mean"));
    }
  }
}

void read_hyperfine_measurement(const JsonValue& run, HyperfineResult& result) {
  if (const JsonValue* const code = run.find("exit_code")) read_exit_code(*code, result);
  const JsonValue* const wall = run.find("time_wall_clock");
  if (const auto ms = wall == nullptr ? std::nullopt : hyperfine_ms(*wall, "value")) {
    result.wall.samples.push_back(*ms);
  }
}

std::string parameter_text(const JsonValue& parameter) {
  const JsonValue& value =
      parameter.is(JsonValue::Type::object) ? parameter.at("value") : parameter;
  return value.is(JsonValue::Type::string) ? value.string() : std::string(value.written());
}

HyperfineResult read_hyperfine_entry(const JsonValue& json) {
  HyperfineResult result;
  read_hyperfine_estimates(json, result.wall);
  for (const JsonValue& member : json.members()) {
    const std::string_view key = member.key();
    // Release 1 puts a --command-name in "command", and release 2 in "name".
    if (key == "name" ? !member.is(JsonValue::Type::null)
                      : key == "command" && result.name.empty()) {
      result.name = member.string();
    } else if (key == "user" || key == "system") {
      result.add_cpu(hyperfine_ms(json, key));
    } else if (key == "times") {
      for (const JsonValue& run : member.elements()) {
        if (const auto seconds = run.time()) result.wall.samples.push_back(*seconds * 1e3);
      }
    } else if (key == "exit_codes") {
      for (const JsonValue& run : member.elements()) read_exit_code(run, result);
    } else if (key == "summary") {
      read_hyperfine_summary(member, result);
    } else if (key == "measurements") {
      for (const JsonValue& run : member.elements()) read_hyperfine_measurement(run, result);
    } else if (key == "parameters" && member.is(JsonValue::Type::object)) {
      for (const JsonValue& each : member.members()) {
        result.parameters[std::string(each.key())] = parameter_text(each);
      }
    }
  }
  if (result.name.empty()) json.refuse("a result has no \"command\"");
  if (!result.wall.has_value()) {
    json.refuse(fmt::format(R"('{}' has no "times", "median" or "mean", and no "time_wall_clock")",
                            result.name));
  }
  return result;
}

HyperfineResult read_hyperfine_row(const CsvReport& csv) {
  // Release 2 heads each column with its metric, and release 1 has no prefix.
  const auto ms = [&](const std::string& prefix, const char* column) -> std::optional<double> {
    const auto time = csv.number(csv.cell(prefix + column));
    if (!time) return std::nullopt;
    if (*time < 0) csv.refuse(fmt::format("the time of '{}' is negative", csv.cell("command")));
    const auto to_ms = hyperfine_unit_ms(csv.cell(prefix + "unit"));
    if (!to_ms) csv.refuse(fmt::format("unknown time unit '{}'", csv.cell(prefix + "unit")));
    return scaled(*time, *to_ms);
  };
  HyperfineResult result = {std::string(csv.cell("command"))};
  const std::string wall = csv.cell("mean").empty() ? "time_wall_clock_" : "";
  result.wall = {{}, ms(wall, "median"), ms(wall, "mean"), ms(wall, "stddev")};
  result.add_cpu(ms("time_cpu_", "mean"));
  if (!result.cpu_ms) {
    for (const char* column : {"user", "system"}) result.add_cpu(ms("", column));
    for (const char* prefix : {"time_user_", "time_system_"}) result.add_cpu(ms(prefix, "mean"));
  }
  constexpr std::string_view mark = "parameter_";
  for (std::size_t column = 0; column < csv.headings().size(); ++column) {
    const std::string& heading = csv.headings()[column];
    if (lowercase(heading).starts_with(mark))
      result.parameters[heading.substr(mark.size())] = csv.cell(column);
  }
  if (result.name.empty()) csv.refuse("a row has no command");
  if (!result.wall.has_value()) csv.refuse(fmt::format("'{}' has no wall-clock time", result.name));
  return result;
}

/// " (n = 1, mode = fast)", as hyperfine itself shows them.
std::string parameters_in_name(const HyperfineResult& result) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : result.parameters) {
    parts.push_back(fmt::format("{} = {}", key, value));
  }
  return parts.empty() ? "" : fmt::format(" ({})", join(parts, ", "));
}

}  // namespace

bool looks_like_hyperfine(std::string_view text) {
  return (has_json_key(text, "results") && has_json_key(text, "command")) ||
         CsvReport::is_in(text, hyperfine_csv);
}

void read_hyperfine(const ToolOutput& output, FigureList& figures) {
  std::deque<HyperfineResult> results;
  if (!has_json_key(output.text(), "results") && CsvReport::is_in(output.text(), hyperfine_csv)) {
    for (CsvReport csv(output, hyperfine_csv); csv.next();) {
      results.push_back(read_hyperfine_row(csv));
    }
  } else {
    read_json_entries({output.text(), output.file()}, "results", [&](const JsonValue& json) {
      results.push_back(read_hyperfine_entry(json));
    });
  }
  std::unordered_map<std::string, int> uses;
  for (const HyperfineResult& result : results) {
    if (!result.parameters.empty()) ++uses[result.name];
  }
  figures.reserve(results.size());
  for (; !results.empty(); results.pop_front()) {
    HyperfineResult& result = results.front();
    const std::string parameters = parameters_in_name(result);
    const bool has_namesake = !parameters.empty() && uses[result.name] > 1;
    const std::string row = has_namesake ? figures.new_row(result.name + parameters)
                                         : figures.new_row(result.name, "{}" + parameters);
    if (!result.failure.empty()) {
      figures.add_failure(row, time_metric(), result.failure);
      continue;
    }
    figures.add(row, time_metric(), std::move(result.wall));
    figures.add(row, time_metric("cpu_ms"), {.mean = result.cpu_ms}, Offered::on_request);
  }
}

}  // namespace benchgate::formats
