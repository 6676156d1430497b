#include "store/results_json.h"

#include "store/json_writer.h"

namespace benchgate::store {
namespace {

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

}  // namespace benchgate::store
