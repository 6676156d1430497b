#include "reference/gate_changes.h"

#include <algorithm>
#include <map>

#include "formats/json.h"
#include "model/console_only.h"
#include "model/text.h"
#include "model/unit.h"
#include "reference/tools/cmake.h"

namespace benchgate::reference {
namespace {

/// Whether the keyword sets how something is judged. What a benchmark runs is left to
/// WorkComparison.
bool is_about_judging(const std::string& keyword, bool is_guard) {
  constexpr std::string_view about_showing = " SUITE METRIC LABELS MATRIX MESSAGE SHOW ";
  constexpr std::string_view about_work =
      " COMMAND SOURCES LINK_LIBRARIES ARGS INPUT INPUT_FILE ENVIRONMENT WORKING_DIRECTORY PREPARE"
      " SETUP TEARDOWN DEPENDS ";
  return keyword != lowercase(keyword) && !is_one_of(keyword, about_showing) &&
         (is_guard || !is_one_of(keyword, about_work));
}

/// Each keyword of a declaration with its values, in one spelling.
std::map<std::string, std::string> gate_settings(const spec::Catalog& project,
                                                 const std::string& id) {
  const bool is_guard = project.header(id).kind == "guard";
  std::map<std::string, std::string> settings;
  for (const spec::Layer& layer : project.layers(id)) {
    const std::string of_metric = layer.has("METRIC") ? " of METRIC " + layer.text("METRIC") : "";
    if (layer.has("METRIC")) settings["METRIC " + layer.text("METRIC")] = "set";
    for (const auto& [key, value] : layer.records) {
      if (!is_about_judging(key, is_guard)) continue;
      std::string& values = settings[(key == "FOR" ? "TOLERANCE" : key) + of_metric];
      if (!values.empty()) values += key == "FOR" ? " FOR " : " ";
      values += key == "TOLERANCE" ? format_percent(parse_share(value))
                : value.empty()    ? "set"
                                   : value;
    }
  }
  return settings;
}

/// For a TOLERANCE that one side leaves unsaid, what then applies.
std::string inherited(const spec::Catalog& project, const spec::SpecHeader& declared,
                      const std::string& setting) {
  std::string value = gate_settings(project, declared.suite + ".suite")[setting];
  if (!value.empty()) return value + " (the suite's)";
  return setting == "TOLERANCE"
             ? "the default (" + format_percent(Limits().tolerance) + " for times)"
             : "";
}

void compare_settings(const spec::Catalog& reference, const spec::Catalog& candidate,
                      const PathMap& paths, const std::set<std::string>& kept,
                      const std::string& id, std::vector<GateChange>& changes) {
  const spec::SpecHeader declared = reference.header(id);
  const std::string subject = declared.kind + ' ' + declared.name;
  if (!kept.contains(id)) return changes.push_back({declared.suite, subject});
  auto in_reference = gate_settings(reference, id);
  auto in_candidate = gate_settings(candidate, id);
  for (const auto& [setting, value] : in_candidate) in_reference[setting];
  for (const auto& [setting, value] : in_reference) {
    if (paths.mean_the_same(value, in_candidate[setting])) continue;
    GateChange change = {declared.suite, subject, setting,
                         value.empty() ? inherited(reference, declared, setting) : value,
                         in_candidate[setting].empty() ? inherited(candidate, declared, setting)
                                                       : in_candidate[setting]};
    if (!is_about_judging(setting.substr(0, setting.find(' ')), /*is_guard=*/false) &&
        declared.kind == "guard") {
      change.before = console_only(change.before);
      change.now = console_only(change.now);
    }
    changes.push_back(std::move(change));
  }
}

using TestProperties = std::map<std::string, std::map<std::string, std::string>>;

/// For each of Benchgate's tests, by name, the CTest properties that can switch a gate off.
TestProperties properties_of_tests(const Side& side, const spec::Catalog& project) {
  // In the build itself, CTest would write over the log of the run that is going on.
  const os::TemporaryFolder scratch;
  os::write_file(scratch.path() + "/CTestTestfile.cmake",
                 fmt::format("subdirs({})\n", cmake_word(side.build)));
  const std::string text = os::output_of(
      {.words = {project.ctest, "-C", project.config, "-R", "^bench[.]", "--show-only=json-v1"},
       .working_directory = scratch.path()});
  const formats::JsonSource source = {text, "CTest's list of tests"};
  static const std::vector<std::string> weighty = split_words(
      "DISABLED WILL_FAIL PASS_REGULAR_EXPRESSION SKIP_RETURN_CODE ENVIRONMENT "
      "ENVIRONMENT_MODIFICATION");
  TestProperties tests;
  formats::read_json_entries(source, "tests", [&](const formats::JsonValue& test) {
    auto& found = tests[test.at("name").string()];
    found["LABELS"] = "without bench";
    const formats::JsonValue* const properties = test.find("properties");
    if (properties == nullptr) return;
    for (const formats::JsonValue& property : properties->elements()) {
      const std::string& name = property.at("name").string();
      const formats::JsonValue& value = property.at("value");
      if (name == "LABELS" && std::ranges::count(value.strings(), "bench") > 0) found.erase(name);
      if (std::ranges::count(weighty, name) == 0) continue;
      found[name] = value.is(formats::JsonValue::Type::list)
                        ? console_only(side.as_users(join(value.strings(), " ")))
                        : "set";
    }
  });
  return tests;
}

/// The reference's tests are listed only if the candidate has such a property, since only gaining
/// one loosens the gate.
void compare_tests(const Side& reference, const Side& candidate, const spec::Catalog& project,
                   std::vector<GateChange>& changes) {
  std::optional<TestProperties> in_reference;
  for (const auto& [test, properties] : properties_of_tests(candidate, project)) {
    for (const auto& [name, value] : properties) {
      if (!in_reference) in_reference = properties_of_tests(reference, project);
      if (!in_reference->contains(test) || (*in_reference)[test][name] == value) continue;
      const auto parts = split(test, '.');
      changes.push_back({parts.size() > 2 ? std::string(parts[1]) : "", "test " + test, name,
                         (*in_reference)[test][name], value});
    }
  }
}

}  // namespace

std::vector<GateChange> changes_to_gate(const Side& reference, const Side& candidate) {
  const spec::Catalog of_reference(reference.specs);
  const spec::Catalog of_candidate(candidate.specs);
  const PathMap paths = reference.paths_from(candidate);
  const std::vector<std::string> candidate_ids = of_candidate.all_ids();
  const std::set<std::string> kept(candidate_ids.begin(), candidate_ids.end());
  std::vector<GateChange> changes;
  for (const std::string& id : of_reference.all_ids()) {
    compare_settings(of_reference, of_candidate, paths, kept, id, changes);
  }
  for (GateChange& change : changes) {
    change.before = reference.as_users(change.before);
    change.now = candidate.as_users(change.now);
  }
  compare_tests(reference, candidate, of_candidate, changes);
  return changes;
}

}  // namespace benchgate::reference
