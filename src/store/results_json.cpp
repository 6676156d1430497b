#include "store/results_json.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <algorithm>

#include "model/input_limits.h"
#include "model/text.h"
#include "store/json_writer.h"

namespace benchgate::store {
namespace {

using Json = nlohmann::json;

constexpr int results_version = 1;

void put_location(ObjectWriter& out, const Location& location) {
  out.put_if_set("file", location.file);
  if (location.line > 0) out.put("line", location.line);
}

void write_figure(ObjectWriter& out, const Figure& figure) {
  out.put("suite", figure.suite);
  out.put("row", figure.row);
  out.put("metric", figure.metric.name);
  out.put("unit", figure.metric.unit);
  out.put("better", to_string(figure.metric.better));
  out.put("value", figure.value);
  out.put("baseline", figure.baseline);
  out.put("verdict", to_string(figure.verdict));
  out.put("samples", figure.samples);
  out.put("tolerance", figure.limits.tolerance);
  if (figure.limits.min_delta != 0) out.put("min_delta", figure.limits.min_delta);
  if (figure.limits.report_only) out.put_flag("report_only", true);
  if (const auto change = figure.change()) out.put("change", change);
  out.put_if_set("benchmark", figure.benchmark);
  out.put_if_set("method", figure.metric.method);
  if (figure.stddev) out.put("stddev", figure.stddev);
  if (figure.outliers_dropped > 0) out.put("outliers_dropped", figure.outliers_dropped);
  if (!figure.settled) out.put_flag("settled", false);
  if (!figure.baseline_samples.empty()) out.put("baseline_samples", figure.baseline_samples);
  if (figure.paired) {
    ObjectWriter paired(out.key("paired"));
    paired.put("method", figure.paired->method);
    paired.put("pairs", figure.paired->pairs);
    paired.put("estimate", figure.paired->estimate);
    paired.put("low", figure.paired->low);
    paired.put("high", figure.paired->high);
  }
  if (!figure.comparisons.empty()) {
    out.put_objects("comparisons", figure.comparisons, [](auto& item, const Comparison& other) {
      item.put("name", other.name);
      item.put("value", other.value);
    });
  }
  out.put_if_set("note", figure.note);
  put_location(out, figure.location);
}

std::optional<double> number_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return found->get<double>();
}

const Json& array_at(const Json& object, const char* key) {
  static const Json none = Json::array();
  const auto found = object.find(key);
  if (found == object.end()) return none;
  if (!found->is_array()) fail("'{}' is not a list", key);
  return *found;
}

Location read_location(const Json& in) { return {in.value("file", ""), in.value("line", 0)}; }

Figure read_figure(const Json& in) {
  Figure figure;
  figure.suite = in.value("suite", "");
  figure.benchmark = in.value("benchmark", "");
  figure.row = in.at("row");
  const auto better = parse_better(in.value("better", "lower"));
  const auto verdict = parse_verdict(in.value("verdict", "new"));
  if (!better || !verdict) fail("'{}' has a word it can't have", better ? "verdict" : "better");
  figure.metric = {in.at("metric"), in.value("unit", ""), *better, in.value("method", "")};
  figure.verdict = *verdict;
  figure.value = number_at(in, "value");
  figure.baseline = number_at(in, "baseline");
  array_at(in, "samples").get_to(figure.samples);
  array_at(in, "baseline_samples").get_to(figure.baseline_samples);
  figure.stddev = number_at(in, "stddev");
  figure.outliers_dropped = in.value("outliers_dropped", 0);
  figure.settled = in.value("settled", true);
  figure.limits = {in.value("tolerance", Limits().tolerance), in.value("min_delta", 0.0),
                   in.value("report_only", false)};
  if (const auto paired = in.find("paired"); paired != in.end()) {
    figure.paired = {paired->at("method"), paired->at("pairs"), paired->at("estimate"),
                     number_at(*paired, "low"), number_at(*paired, "high")};
  }
  for (const Json& other : array_at(in, "comparisons")) {
    figure.comparisons.push_back({other.at("name"), number_at(other, "value")});
  }
  figure.note = in.value("note", "");
  figure.location = read_location(in);
  return figure;
}

void read_run_fields(const Json& in, Results& results) {
  results.origin = {in.value("machine", ""), in.value("config", ""), in.value("compiler", "")};
  results.commit = in.value("commit", "");
  results.unix_time =
      static_cast<std::int64_t>(std::clamp(number_at(in, "unix_time").value_or(0), -1e15, 1e15));
  results.against = in.value("against", "");
  if (const auto shard = in.find("shard"); shard != in.end()) {
    results.shard = {shard->at("index"), shard->at("count")};
  }
  for (const Json& guard : array_at(in, "guards")) {
    results.guards.push_back({guard.value("suite", ""), guard.at("name"), guard.at("passed"),
                              guard.value("skipped", false), guard.value("message", ""),
                              read_location(guard)});
  }
  for (const Json& problem : array_at(in, "problems")) {
    results.problems.push_back(
        {problem.value("suite", ""), problem.value("name", ""), problem.at("message")});
  }
  array_at(in, "notes").get_to(results.notes);
}

/// The library's message without its "[json.exception…]" label.
std::string_view json_cause(const std::exception& error) {
  const std::string_view text = error.what();
  return text.starts_with("[json") ? text.substr(text.find("] ") + 2) : text;
}

}  // namespace

std::string format_results(const Results& results) {
  std::string text;
  {
    ObjectWriter out(text);
    out.put("version", results_version);
    out.put("machine", results.origin.machine);
    out.put("commit", results.commit);
    out.put_if_set("config", results.origin.config);
    out.put_if_set("compiler", results.origin.compiler);
    if (results.unix_time != 0) out.put("unix_time", static_cast<double>(results.unix_time));
    out.put_if_set("against", results.against);
    if (results.shard) {
      ObjectWriter shard(out.key("shard"));
      shard.put("index", results.shard->index);
      shard.put("count", results.shard->count);
    }
    out.put_objects("figures", results.figures, write_figure);
    out.put_objects("guards", results.guards, [](auto& item, const GuardResult& guard) {
      item.put("suite", guard.suite);
      item.put("name", guard.name);
      item.put_flag("passed", guard.passed);
      if (guard.skipped) item.put_flag("skipped", true);
      item.put("message", guard.message);
      put_location(item, guard.location);
    });
    out.put_objects("problems", results.problems, [](auto& item, const Problem& problem) {
      item.put("suite", problem.suite);
      item.put("name", problem.name);
      item.put("message", problem.message);
    });
    out.put("notes", results.notes);
  }
  return text += '\n';
}

Results parse_results(std::string_view text, std::string_view file) {
  Results results;
  std::string place;
  try {
    const Json in = Json::parse(text, [&](int depth, Json::parse_event_t, Json&) {
      if (depth > max_nesting) fail("nested deeper than the limit of {}", max_nesting);
      return true;
    });
    if (!in.is_object() || !in.contains("version") || !in.contains("figures")) {
      fail("not a Benchgate results file: it needs 'version' and 'figures'");
    }
    if (const double version = in.at("version"); version > results_version) {
      throw NewerVersion(
          fmt::format("{}: format version {} is newer than this Benchgate reads "
                      "({}); upgrade Benchgate",
                      file, version, results_version));
    }
    read_run_fields(in, results);
    for (const Json& figure : array_at(in, "figures")) {
      place = fmt::format("figure {}: ", results.figures.size() + 1);
      results.figures.push_back(read_figure(figure));
    }
  } catch (const NewerVersion&) {
    throw;
  } catch (const Json::parse_error& error) {
    fail_at(file, line_at(text, error.byte), "{}", printable(json_cause(error)));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    fail("{}: {}{}", file, place, json_cause(error));
  }
  return results;
}

}  // namespace benchgate::store
