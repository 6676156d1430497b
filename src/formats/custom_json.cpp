// A list of {"name", "unit", "value"}, as any script can write it.
#include <cmath>
#include <unordered_map>

#include "formats/json.h"
#include "formats/readers.h"
#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::formats {
namespace {

struct CustomResult {
  std::string name;
  std::string unit;
  std::optional<double> value;
  std::optional<Better> better;
  std::string range;
  bool passed = true;
};

std::optional<double> read_custom_value(const JsonValue& json) {
  if (!json.is(JsonValue::Type::string)) return json.number();
  const std::string& text = json.string();
  const auto value = parse_number(text);
  if (!value && trim(text) != "-") json.refuse(why_not_a_reported_number(text));
  return value;
}

Better read_direction(const JsonValue& json) {
  const auto better = parse_better(lowercase(json.string()));
  if (!better) json.refuse("\"better\" must be lower, higher, exact or unknown");
  return *better;
}

CustomResult read_custom_result(const JsonValue& json) {
  CustomResult result;
  bool has_value = false;
  const JsonValue* unit_member = nullptr;
  for (const JsonValue& member : json.members()) {
    const std::string key = lowercase(member.key());
    if (key == "name") {
      result.name = trim(strip_colour(member.string()));
    } else if (key == "unit") {
      unit_member = &member;
      result.unit = strip_colour(member.string());
    } else if (key == "value") {
      if (has_value) member.refuse("a result has \"value\" twice");
      has_value = true;
      result.value = read_custom_value(member);
    } else if (key == "passed") {
      result.passed = member.boolean();
    } else if (key == "better") {
      result.better = read_direction(member);
    } else if (key == "range" && member.is(JsonValue::Type::string)) {
      result.range = member.string();
    } else if (key == "range" && member.is(JsonValue::Type::number)) {
      if (const auto range = member.number()) result.range = fmt::format("{}", *range);
    }
  }
  if (result.name.empty()) json.refuse("a result has no \"name\"");
  if (!result.passed) return result;
  if (!has_value || unit_member == nullptr) {
    json.refuse(fmt::format("'{}' has no \"{}\"", result.name, has_value ? "unit" : "value"));
  }
  const Unit unit = parse_unit(result.unit);
  if (!result.better && !is_known_unit(unit)) {
    unit_member->refuse(
        fmt::format("unknown unit '{}'; use a time, a size or a rate, or add "
                    "\"better\": \"lower\", \"higher\", \"exact\" or \"unknown\"",
                    result.unit));
  }
  if (result.value.value_or(0) < 0 && unit.dimension == Dimension::time) {
    json.refuse(fmt::format("the time of '{}' is negative", result.name));
  }
  return result;
}

/// "range" is free text: "3", "± 3", "+/- 5%". What is not a spread is passed over.
std::optional<double> spread_of(const CustomResult& result) {
  std::string_view range = trim(result.range);
  for (const std::string_view label : {"\u00B1", "+/-", "+-", "stddev:"}) {
    if (range.starts_with(label)) range.remove_prefix(label.size());
  }
  const auto [number, unit] = cut_at_unit(range);
  const auto spread = parse_number(number);
  if (!spread || *spread < 0 || !result.value) return std::nullopt;
  if (unit == "%") return std::abs(*result.value) * *spread / 100;
  return unit.empty() ? spread : Quantity{*spread, std::string(unit)}.in(result.unit);
}

}  // namespace

void read_custom_json(const ToolOutput& output, FigureList& figures) {
  // One name with several units is one row with several metrics. For each name this has its latest
  // row's ending and metrics, as in "#2/time_ms/bytes/"; no metric's name holds a slash.
  std::unordered_map<std::string, std::string> rows;
  read_json_entries({output.text(), output.file()}, "", [&](const JsonValue& json) {
    const CustomResult result = read_custom_result(json);
    const Unit unit = parse_unit(result.unit);
    Metric metric = metric_for_unit(unit);
    metric.better = result.better.value_or(metric.better);
    const std::string name = figures.row_name(result.name);
    std::string& latest = rows[result.name];
    if (latest.empty() || latest.find('/' + metric.name + '/') != latest.npos) {
      latest = figures.new_row(result.name).substr(name.size()) + '/';
    }
    latest += metric.name + '/';
    const std::string row = name + latest.substr(0, latest.find('/'));
    if (!result.passed) {
      return figures.add_failure(row, metric, "the result failed its own verification");
    }
    Reported reported{.stddev = spread_of(result)};
    if (result.value) reported.samples = {*result.value};
    reported.scale(unit.scale);
    figures.add(row, std::move(metric), std::move(reported));
  });
}

}  // namespace benchgate::formats
