#include "results/results_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/figure_json.h"
#include "formats/json.h"
#include "model/text.h"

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

using formats::JsonPath;
using formats::JsonValue;

std::string text_in(const JsonValue& object, std::string_view key) {
  const JsonValue* const member = object.find(key);
  return member == nullptr ? "" : member->string();
}

void read_guards(const JsonValue& list, Results& run) {
  for (const JsonValue& guard : list.elements()) {
    const JsonValue* const skipped = guard.find("skipped");
    run.guards.push_back({text_in(guard, "suite"), guard.at("name").string(),
                          guard.at("passed").boolean(), skipped != nullptr && skipped->boolean(),
                          text_in(guard, "message"), formats::read_location(guard)});
  }
}

/// Release 0.1.0 gave its problems no "code", so their names must tell which are of judging.
void read_problems(const JsonValue& list, Results& run) {
  if (list.elements().empty()) return;
  std::set<std::pair<std::string, std::string>> unjudged;
  for (const Figure& figure : run.figures) {
    if (figure.verdict == Verdict::unjudged) unjudged.emplace(figure.suite, figure.name());
  }
  for (const JsonValue& object : list.elements()) {
    Problem problem = {text_in(object, "suite"), text_in(object, "name"),
                       object.at("message").string()};
    if (const JsonValue* const code = object.find("code")) {
      problem.of_judging = code->string() == "not_judged";
    } else {
      problem.of_judging = problem.name == "baseline" ||
                           (problem.name == "reference" && !problem.suite.empty()) ||
                           unjudged.contains({problem.suite, problem.name});
    }
    run.problems.push_back(std::move(problem));
  }
}

void read_gate_changes(const JsonValue& list, Results& run) {
  for (const JsonValue& each : list.elements()) {
    run.gate_changes.push_back({text_in(each, "suite"), each.at("subject").string(),
                                text_in(each, "setting"), text_in(each, "before"),
                                text_in(each, "now")});
  }
}

void read_run_member(const JsonValue& member, Results& run) {
  const std::string_view key = member.key();
  // clang-format off
  if (key == "machine") run.origin.machine = member.string();
  else if (key == "config") run.origin.config = member.string();
  else if (key == "compiler") run.origin.compiler = member.string();
  else if (key == "commit") run.commit = member.string();
  else if (key == "against") run.against = member.string();
  else if (key == "dirty") run.dirty = member.boolean();
  else if (key == "mode") run.mode = parse_mode(member.string());
  else if (key == "guards") read_guards(member, run);
  else if (key == "problems") read_problems(member, run);
  else if (key == "gate_changes") read_gate_changes(member, run);
  else if (key == "notes") run.notes = member.strings();
  // clang-format on
  else if (key == "unix_time") {
    run.unix_time = std::llround(std::clamp(member.finite_number(), -1e15, 1e15));
  } else if (key == "shard") {
    run.shard = {member.at("index").whole_number(), member.at("count").whole_number()};
  } else if (key == "overrides") {
    for (const JsonValue& each : member.members()) {
      run.overrides[std::string(each.key())] = each.string();
    }
  } else if (key == "seconds") {
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase) {
      if (const JsonValue* const seconds = member.find(phase_names[phase]))
        run.time_spent[phase] = Milliseconds(1000 * seconds->finite_number());
    }
  } else if (key == "yardstick") {
    for (const JsonValue& job : member.members()) {
      run.origin.yardstick[std::string(job.key())] = job.finite_number();
    }
  }
}

/// Hands each figure to `take_figure`, and gives the rest of the file.
JsonValue parse_run(const formats::JsonSource& source,
                    const std::function<void(const JsonValue&)>& take_figure) {
  return formats::parse_json(source, [&](JsonPath parents, const JsonValue& value) {
    if (parents.size() == 1 && value.key() == "version" &&
        value.finite_number() > results_version) {
      throw NewerVersion(fmt::format(
          "{}: format version {} is newer than this Benchgate reads ({}); upgrade Benchgate",
          source.file, value.finite_number(), results_version));
    }
    if (!formats::is_json_list(parents, "figures")) return false;
    take_figure(value);
    return true;
  });
}

Results read_run(const formats::JsonSource& source) {
  Results run;
  const JsonValue root = parse_run(
      source, [&](const JsonValue& each) { run.figures.push_back(formats::read_figure(each)); });
  if (root.find("version") == nullptr || root.find("figures") == nullptr) {
    fail("{}: not a Benchgate results file: it needs 'version' and 'figures'", source.file);
  }
  root.at("figures").expect(JsonValue::Type::list);
  for (const JsonValue& member : root.members()) read_run_member(member, run);
  return run;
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

Results parse_results(std::string_view text, std::string_view file) {
  if (!trim(text).starts_with('{')) {
    fail_at(file, 1, "not a Benchgate results file: {}",
            trim(text).empty() ? "it is empty" : "it is no JSON object");
  }
  const formats::JsonSource source = {text, file};
  try {
    return read_run(source);
  } catch (const Error&) {
    // A later format must be known as one, even when its figures come first and can't be read.
    parse_run(source, [](const JsonValue&) {});
    throw;
  }
}

}  // namespace benchgate::results
