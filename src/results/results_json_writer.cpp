#include "results/results_json.h"

#include <cmath>

#include "formats/json_output.h"

namespace benchgate::results {
namespace {

void put_location(formats::JsonOutput& out, const Location& location) {
  out.put_if_set("file", location.file);
  if (location.line > 0) out.put("line", location.line);
}

void put_attribution(formats::JsonOutput& out, const Attribution& attribution) {
  put_causes(out, attribution.causes);
  if (attribution.stacks.empty()) return;
  out.key("stacks").objects(attribution.stacks, [](auto& item, const StackCost& stack) {
    item.put("frames", stack.frames);
    item.put("baseline", stack.baseline);
    item.put("value", stack.value);
  });
}

void write_figure(formats::JsonOutput& out, const Figure& figure, const Explain& explain) {
  out.put("suite", figure.suite);
  out.put("row", figure.row);
  out.put("metric", figure.metric.name);
  out.put("unit", figure.metric.unit);
  out.put("better", to_string(figure.metric.better));
  out.put("value", figure.value);
  out.put("baseline", figure.baseline);
  out.put("verdict", to_string(figure.verdict));
  if (figure.has(Why::unchanged)) out.put_flag("unchanged", true);
  out.put("samples", figure.samples);
  out.put("tolerance", figure.limits.tolerance);
  if (figure.limits.min_delta != 0) out.put("min_delta", figure.limits.min_delta);
  if (figure.limits.report_only) out.put_flag("report_only", true);
  if (const auto change = figure.change()) out.put("change", change);
  out.put_if_set("benchmark", figure.benchmark);
  out.put_if_set("full_name", figure.full_name.pattern());
  out.put_if_set("method", figure.metric.method);
  if (figure.stddev) out.put("stddev", figure.stddev);
  if (figure.outliers_dropped > 0) out.put("outliers_dropped", figure.outliers_dropped);
  if (!figure.settled) out.put_flag("settled", false);
  if (!figure.baseline_samples.empty()) out.put("baseline_samples", figure.baseline_samples);
  if (figure.paired) {
    out.key("paired").object([&] {
      out.put("method", figure.paired->method);
      out.put("pairs", figure.paired->pairs);
      out.put("estimate", figure.paired->estimate);
      out.put("low", figure.paired->low);
      out.put("high", figure.paired->high);
      if (figure.paired->layouts == 0) return;
      out.put("layouts", figure.paired->layouts);
      out.put("as_linked", figure.paired->as_linked);
    });
  }
  if (!figure.comparisons.empty()) {
    out.key("comparisons").objects(figure.comparisons, [](auto& item, const Comparison& other) {
      item.put("name", other.name);
      item.put("value", other.value);
    });
  }
  out.put_if_set("note", explain ? explain(figure) : figure.note);
  if (!figure.reasons.empty()) {
    out.key("reasons").objects(figure.reasons, [](auto& item, const Reason& reason) {
      item.put("code", to_string(reason.why));
      if (!reason.facts.empty()) item.put("facts", reason.facts);
    });
    out.put_if_set("source_note", figure.note);
  }
  if (figure.attribution) put_attribution(out, *figure.attribution);
  put_location(out, figure.location);
}

}  // namespace

void put_causes(formats::JsonOutput& out, const std::vector<Cause>& causes) {
  out.key("causes").objects(causes, [](auto& item, const Cause& cause) {
    item.put("function", cause.function);
    item.put("file", cause.location.file);
    item.put("line", cause.location.line);
    item.put("change", cause.change);
  });
}

void write_results(formats::JsonOutput& out, const Results& results, const Explain& explain) {
  out.object([&] {
    out.put("version", results_version);
    out.put("machine", results.origin.machine);
    out.put("commit", results.commit);
    if (results.dirty) out.put_flag("dirty", true);
    out.put("outcome", to_string(results.outcome()));
    if (results.mode) out.put("mode", to_string(*results.mode));
    const auto put_map = [&](std::string_view name, const auto& map) {
      if (map.empty()) return;
      out.key(name).object([&] {
        for (const auto& [key, value] : map) out.put(key, value);
      });
    };
    put_map("overrides", results.overrides);
    put_map("yardstick", results.origin.yardstick);
    if (results.time_spent != TimeSpent{}) {
      out.key("seconds").object([&] {
        for (std::size_t phase = 0; phase < phase_names.size(); ++phase)
          out.put(phase_names[phase], std::round(results.time_spent[phase].count()) / 1000);
      });
    }
    out.put_if_set("config", results.origin.config);
    out.put_if_set("compiler", results.origin.compiler);
    if (results.unix_time != 0) out.put("unix_time", static_cast<double>(results.unix_time));
    out.put_if_set("against", results.against);
    if (results.shard) {
      out.key("shard").object([&] {
        out.put("index", results.shard->index);
        out.put("count", results.shard->count);
      });
    }
    out.key("figures").objects(results.figures, [&](auto& item, const Figure& figure) {
      write_figure(item, figure, explain);
    });
    out.key("guards").objects(results.guards, [](auto& item, const GuardResult& guard) {
      item.put("suite", guard.suite);
      item.put("name", guard.name);
      item.put_flag("passed", guard.passed);
      if (guard.skipped) item.put_flag("skipped", true);
      item.put("message", guard.message);
      put_location(item, guard.location);
    });
    out.key("problems").objects(results.problems, [](auto& item, const Problem& problem) {
      item.put("suite", problem.suite);
      item.put("name", problem.name);
      item.put("message", problem.message);
      item.put("code", problem.of_judging ? "not_judged" : "failure");
    });
    if (!results.gate_changes.empty()) {
      out.key("gate_changes").objects(results.gate_changes, [](auto& item, const auto& change) {
        item.put("suite", change.suite);
        item.put("subject", change.subject);
        item.put("setting", change.setting);
        item.put("before", change.before);
        item.put("now", change.now);
      });
    }
    out.put("notes", results.notes);
  });
}

void write_results(const TextSink& sink, const Results& results, const Explain& explain) {
  formats::JsonOutput out(sink);
  write_results(out, results, explain);
  sink("\n");
}

std::string format_results(const Results& results) {
  std::string text;
  formats::JsonOutput out(appending_to(text), formats::JsonOutput::Audience::runner);
  write_results(out, results, {});
  return text += '\n';
}

}  // namespace benchgate::results
