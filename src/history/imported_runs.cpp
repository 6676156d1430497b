#include "history/imported_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/google_aggregates.h"
#include "formats/json.h"
#include "formats/readers.h"
#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"
#include "stats/summary.h"

namespace benchgate::history {
namespace {

using formats::JsonValue;

Figure read_action_bench(const JsonValue& bench, bool in_own_unit = false) {
  Figure figure;
  std::string unit;
  for (const JsonValue& member : bench.members()) {
    const bool is_text = member.is(JsonValue::Type::string);
    if (member.key() == "name") {
      figure.row = member.string();
    } else if (member.key() == "unit" && is_text) {
      unit = member.string();
    } else if (member.key() == "value") {
      figure.value = is_text ? parse_number(member.string()) : member.number();
      if (is_text && !figure.value) member.refuse(why_not_a_number(member.string()));
    }
  }
  if (figure.row.empty()) bench.refuse("this benchmark has no 'name'");
  if (in_own_unit) return figure;
  figure.metric = history_metric_for(unit);
  if (figure.value && !std::isfinite(*figure.value = in_metric_unit(*figure.value, unit))) {
    bench.refuse("the value is too large");
  }
  return figure;
}

/// The action writes "iterations: 1000" as the first line of "extra".
std::string iterations_of(const JsonValue& bench) {
  const JsonValue* const extra = bench.find("extra");
  if (extra == nullptr || !extra->is(JsonValue::Type::string)) return "";
  constexpr std::string_view key = "iterations: ";
  const std::string line = extra->string().substr(0, extra->string().find('\n'));
  return line.starts_with(key) ? line.substr(key.size()) : "";
}

/// The action stores each aggregate as if it were a time. As in the report itself, a case's value
/// comes from its repetitions, else its median, else its mean.
void drop_google_aggregates(std::vector<Figure>& figures, std::vector<formats::GoogleRow> rows) {
  formats::mark_google_aggregates(rows);
  const auto merit = [](const formats::GoogleRow& row) {
    if (row.aggregate.empty()) return 3;
    return row.aggregate == "median" ? 2 : row.aggregate == "mean" ? 1 : 0;
  };
  std::map<std::string_view, int> best;
  for (const auto& row : rows) best[row.name] = std::max({best[row.name], merit(row), 1});
  for (std::size_t at = 0; at < rows.size(); ++at) {
    figures[at].row = rows[at].name;
    if (merit(rows[at]) < best[rows[at].name]) figures[at].value.reset();
  }
}

/// The action stores the rest of a line of Go's as the first number's unit. It may also store each
/// number apart, under the name "BenchmarkSum - B/op".
std::vector<Figure> go_figures(std::span<const JsonValue> benches) {
  std::vector<Figure> figures;
  std::set<std::string> in_whole_line;
  for (const JsonValue& bench : benches) {
    const JsonValue* const unit = bench.find("unit");
    const auto fields = formats::fields_of(unit != nullptr ? unit->string() : std::string_view());
    const Figure first = read_action_bench(bench, /*in_own_unit=*/true);
    if (fields.empty() || !first.value || in_whole_line.erase(first.row) > 0) continue;
    const std::string ending = fmt::format(" - {}", fields[0]);
    const std::string row =
        first.row.substr(0, first.row.size() - (first.row.ends_with(ending) ? ending.size() : 0));
    for (std::size_t at = 0; at < fields.size(); at += 2) {
      const auto value = at == 0 ? first.value : parse_number(fields[at - 1]);
      if (!value) bench.refuse(why_not_a_number(fields[at - 1]));
      figures.push_back({{.row = row,
                          .metric = formats::go_metric(fields[at]),
                          .value = formats::scaled(*value, parse_unit(fields[at]).scale)}});
      if (fields.size() > 1) in_whole_line.insert(fmt::format("{} - {}", row, fields[at]));
    }
  }
  return figures;
}

void read_action_run(const JsonValue& run, std::string_view suite, ImportedRuns& runs) {
  std::string commit;
  std::string tool;
  double seconds = -1;
  std::vector<Figure> figures;
  std::vector<formats::GoogleRow> rows;
  for (const JsonValue& member : run.members()) {
    if (member.key() == "commit") {
      if (const JsonValue* const id = member.find("id")) commit = id->string();
    } else if (member.key() == "date") {
      seconds = std::floor(member.number().value_or(-1) / 1000);
    } else if (member.key() == "tool") {
      tool = member.string();
    } else if (member.key() == "benches") {
      for (const JsonValue& bench : member.elements()) {
        rows.push_back({figures.emplace_back(read_action_bench(bench)).row, iterations_of(bench)});
      }
    }
  }
  if (seconds < 0 || seconds > latest_unix_time) run.refuse("this run has no valid 'date'");
  if (tool == "googlecpp") drop_google_aggregates(figures, std::move(rows));
  if (tool == "go" && !figures.empty()) figures = go_figures(run.at("benches").elements());
  const RunStamp stamp = {commit, static_cast<std::int64_t>(seconds)};
  for (Figure& figure : figures) {
    figure.suite = suite;
    if (tool == "customBiggerIsBetter") figure.metric.better = Better::higher;
    if (tool == "customSmallerIsBetter") figure.metric.better = Better::lower;
    if (const auto value = figure.value) runs.add("", stamp, std::move(figure), *value);
  }
}

}  // namespace

Metric history_metric_for(std::string_view unit) {
  const Unit parsed = parse_unit(unit);
  switch (parsed.dimension) {
    case Dimension::time: return {"time_ms", parsed.base, Better::lower};
    case Dimension::rate: return {"rate", parsed.base, Better::higher};
    // Sizes keep their unit, as `peak_kib` does in a measured run.
    case Dimension::bytes: return {"size", std::string(trim(unit)), Better::lower};
    case Dimension::other: break;
  }
  return {"value", parsed.base, Better::unknown};
}

double in_metric_unit(double value, std::string_view unit) {
  const Unit parsed = parse_unit(unit);
  return parsed.dimension == Dimension::bytes ? value : formats::scaled(value, parsed.scale);
}

void ImportedRuns::add(const std::string& name, const RunStamp& stamp, Figure figure,
                       double value) {
  const auto& [machine, config, compiler, yardstick] = stamp.origin;
  const auto [run_place, new_run] = run_places_.try_emplace(
      fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}{0}{6}{0}{7}", '\0', name, stamp.commit,
                  stamp.unix_time, machine, config, compiler, stamp.dirty),
      runs_.size());
  if (new_run)
    runs_.push_back({name,
                     {.origin = stamp.origin,
                      .commit = stamp.commit,
                      .unix_time = stamp.unix_time,
                      .dirty = stamp.dirty,
                      .mode = Mode::run}});
  std::vector<Figure>& figures = runs_[run_place->second].run.figures;
  const auto [place, new_figure] =
      figure_places_.try_emplace(fmt::format("{1}{0}{2}{0}{3}", '\0', run_place->second,
                                             figure_key(figure), figure.metric.unit),
                                 figures.size());
  if (new_figure) figures.push_back(std::move(figure));
  figures[place->second].samples.push_back(value);
}

std::vector<NamedRun> ImportedRuns::finish() && {
  for (NamedRun& named : runs_) {
    for (Figure& figure : named.run.figures) figure.value = stats::median(figure.samples);
  }
  std::vector<std::pair<std::int64_t, std::size_t>> order;
  order.reserve(runs_.size());
  for (const NamedRun& named : runs_) order.emplace_back(named.run.unix_time, order.size());
  std::ranges::sort(order);
  std::vector<NamedRun> sorted;
  sorted.reserve(runs_.size());
  for (const auto& [time, place] : order) sorted.push_back(std::move(runs_[place]));
  return sorted;
}

bool is_action_data(std::string_view text) {
  return trim(text).starts_with("window.BENCHMARK_DATA") || trim(text).starts_with('{');
}

std::vector<NamedRun> parse_action_data(std::string_view text, std::string_view file) {
  ImportedRuns runs;
  const auto take_run = [&](formats::JsonPath parents, const JsonValue& value) {
    if (parents.size() == 1 && value.key() == "figures") {
      fail("{} is a results.json: store it with `benchgate history add`", file);
    }
    if (parents.size() != 3 || parents[1].key() != "entries") return false;
    if (parents[2].is(JsonValue::Type::list)) read_action_run(value, parents[2].key(), runs);
    return true;
  };
  const formats::JsonSource source = {text, file};
  const JsonValue data =
      formats::parse_json(source, take_run, std::min(text.find('{'), text.size()),
                          /*amid_text=*/true);
  if (const JsonValue* const suites = data.find("entries")) {
    for (const JsonValue& suite : suites->members()) suite.expect(JsonValue::Type::list);
  }
  return std::move(runs).finish();
}

}  // namespace benchgate::history
