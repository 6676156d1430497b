#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/figure_json.h"
#include "formats/json_parser.h"
#include "model/text.h"
#include "results/results_json.h"

namespace benchgate::results {
namespace {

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
