#include "store/spec_files.h"

#include <algorithm>

#include "model/text.h"
#include "os/file.h"
#include "store/spec_records.h"
#include "store/spec_sources.h"

namespace benchgate::store {
namespace {

/// The call's own layer, then one for each METRIC.
std::vector<Layer> read_layers(const std::string& specs, const std::string& id) {
  std::vector<Layer> layers(1);
  for (Record& record : read_records(fmt::format("{}/{}", specs, id))) {
    if (record.key == "METRIC") layers.emplace_back();
    layers.back().records.push_back(std::move(record));
  }
  for (Layer& layer : layers) {
    layer.source_dir = layers[0].text("source_dir");
    layer.binary_dir = layers[0].text("binary_dir");
  }
  return layers;
}

Layer suite_layer(const Project& project, const std::string& suite) {
  return read_layers(project.specs, suite + ".suite")[0];
}

Declaration declaration_in(const Layer& layer, const std::string& id) {
  return {id, layer.text("suite"), layer.text("name"), layer.text("list_file"), layer.binary_dir};
}

double parse_factor(std::string_view text) {
  const Quantity factor = parse_quantity(text);
  if (factor.value == 0) fail("a factor must be above 0");
  return factor.value;
}

std::string cases_file(const Project& project, const std::string& id) {
  return project.specs + '/' + id + ".cases";
}

}  // namespace

SpecHeader load_header(const std::string& specs, const std::string& id) {
  const Layer layer = read_layers(specs, id)[0];
  return {declaration_in(layer, id), layer.text("kind")};
}

void check_environment() { sources_from(environment_layer(), {}, {{{"COMMAND", "any"}}}, {}); }

Project load_project(const std::string& specs) {
  const Layer layer = read_layers(specs, "project")[0];
  Project project = {specs,
                     layer.source_dir,
                     layer.binary_dir,
                     layer.text("config"),
                     layer.text("cmake"),
                     layer.text("ctest")};
  // An empty configuration would stand for an unknown one, which matches any.
  if (project.config.empty()) project.config = "None";
  for (const auto& [key, value] : layer.records) {
    if (key == "suite") project.suites.push_back({value});
    if (key == "weight") project.suites.back().weight = parse_whole_number(value, 0);
    if (key == "guard") project.suites.back().guard_ids.push_back(value);
  }
  return project;
}

std::optional<Project> find_project(const std::string& build, const std::string& config) {
  const std::string folder = build + "/benchgate/";
  std::vector<std::string> names = os::list_folder(folder);
  names.insert(names.begin(), "specs-" + lowercase(config));
  for (const std::string& name : names) {
    if (name.starts_with("specs") && os::exists(folder + name + "/project")) {
      return load_project(folder + name);
    }
  }
  return std::nullopt;
}

SuiteSpec load_suite(const Project& project, const std::string& name) {
  const Layer environment = environment_layer();
  const Layer layer = suite_layer(project, name);
  const Settings settings = {{&environment, &layer}};
  return {declaration_in(layer, name + ".suite"),
          layer.has("BASELINE")
              ? os::resolve(layer.source_dir, layer.text("BASELINE"))
              : fmt::format("{}/baselines/{}.txt", layer.text("project_dir"), name),
          layer.text("compiler"),
          layer.all("REQUIRE_ROWS"),
          command_from(settings, "SETUP"),
          command_from(settings, "TEARDOWN")};
}

BenchmarkSpec load_benchmark(const Project& project, const std::string& id) {
  const Layer environment = environment_layer();
  const std::vector<Layer> layers = read_layers(project.specs, id);
  const Layer& own = layers[0];
  const Layer suite = suite_layer(project, own.text("suite"));
  const Settings settings = {{&environment, &own, &suite}};
  const auto own_command = [&](std::string_view keyword) {
    return own.has(keyword) ? command_from(settings, keyword) : Command();
  };
  return {declaration_in(own, id),
          sources_from(environment, {layers.begin() + 1, layers.end()}, own, suite),
          own.all("DEPENDS"),
          own_command("SETUP"),
          own_command("TEARDOWN"),
          settings.has("OPTIONAL"),
          settings.whole_number("weight", 0).value_or(1)};
}

GuardSpec load_guard(const Project& project, const std::string& id) {
  const Layer environment = environment_layer();
  const Layer own = read_layers(project.specs, id)[0];
  const Layer suite = suite_layer(project, own.text("suite"));
  const Settings settings = {{&environment, &own, &suite}};
  GuardSpec guard = {declaration_in(own, id),
                     std::nullopt,
                     own.text("FIGURE"),
                     own.text("FASTER"),
                     own.text("THAN"),
                     settings.get("BY", parse_factor).value_or(1),
                     settings.get("AT_LEAST", parse_quantity),
                     settings.get("AT_MOST", parse_quantity),
                     own.all("BENCHMARK"),
                     Settings{{&environment, &own}}.get("MAX_TIME", parse_duration),
                     own.text("MESSAGE"),
                     settings.has("OPTIONAL")};
  if (own.has_any({"COMMAND", "SCAN_FILE"})) guard.probe = probe_from(settings);
  return guard;
}

std::vector<IndexEntry> load_index(const Project& project, const std::string& suite) {
  std::vector<IndexEntry> index;
  if (project.suite(suite) == nullptr) return index;
  for (auto& [key, value] : read_records(project.specs + '/' + suite + ".index")) {
    if (key == "benchmark") {
      index.push_back({std::move(value)});
    } else if (key == "id") {
      index.back().id = std::move(value);
    } else if (key == "linked") {
      index.back().linked = true;
    }
  }
  return index;
}

std::vector<std::string> load_cases(const Project& project, const std::string& id) {
  const std::string file = cases_file(project, id);
  return os::exists(file) ? Layer{read_records(file)}.all("case") : std::vector<std::string>();
}

void save_cases(const Project& project, const std::string& id,
                const std::vector<std::string>& cases) {
  std::vector<Record> records;
  records.reserve(cases.size());
  for (const std::string& name : cases) records.push_back({"case", name});
  os::write_file(cases_file(project, id), format_records(records));
}

}  // namespace benchgate::store
