#include "spec/catalog.h"

#include <cstdlib>

#include "model/text.h"
#include "os/file.h"
#include "spec/sources.h"

namespace benchgate::spec {
namespace {

template <typename Value, typename Load>
const Value& loaded_once(std::map<std::string, Value>& loaded, const std::string& name, Load load) {
  const auto found = loaded.find(name);
  return found != loaded.end() ? found->second : loaded.emplace(name, load()).first->second;
}

Declaration declaration_in(const Layer& layer, const std::string& id) {
  return {id, layer.text("suite"), layer.text("name"), layer.text("list_file"), layer.binary_dir};
}

double parse_factor(std::string_view text) {
  const Quantity factor = parse_quantity(text);
  if (factor.value == 0) fail("a factor must be above 0");
  return factor.value;
}

/// The quoted CMake argument that starts after `lead`, or nothing.
std::string quoted_after(std::string_view line, std::string_view lead) {
  std::string text;
  const std::size_t start = line.rfind(lead);
  if (start == line.npos) return text;
  for (std::size_t i = start + lead.size(); i < line.size() && line[i] != '"'; ++i) {
    if (line[i] == '\\' && i + 1 < line.size()) ++i;
    text += line[i];
  }
  return text;
}

/// A backtrace is "file;line;command" for each frame, the innermost first.
Location public_call_in(std::string_view backtrace) {
  const auto fields = split(backtrace, ';');
  for (std::size_t i = 0; i + 2 < fields.size(); i += 3) {
    const std::string command = lowercase(fields[i + 2]);
    if (command.starts_with("add_benchmark") || command.starts_with("benchgate_add_benchmark")) {
      return {std::string(fields[i]), std::atoi(std::string(fields[i + 1]).c_str())};
    }
  }
  return {};
}

std::map<std::string, Location> locations_in(const std::string& binary_dir) {
  const std::string text = os::try_read(binary_dir + "/CTestTestfile.cmake").value_or("");
  std::map<std::string, Location> locations;
  std::string spec;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).starts_with("add_test(")) spec = quoted_after(line, R"( "run" ")");
    const std::string backtrace = quoted_after(line, "_BACKTRACE_TRIPLES \"");
    if (!spec.empty() && !backtrace.empty()) {
      locations[os::file_name(spec)] = public_call_in(backtrace);
    }
  }
  return locations;
}

}  // namespace

Catalog::Catalog(const std::string& folder, Adaptation adaptation)
    : Project{folder}, adaptation_(std::move(adaptation)) {
  const Layer& layer = layers("project")[0];
  source_dir = layer.source_dir;
  binary_dir = layer.binary_dir;
  // An empty configuration would stand for an unknown one, which matches any.
  config = layer.text("config").empty() ? "None" : layer.text("config");
  cmake = layer.text("cmake");
  ctest = layer.text("ctest");
  module = layer.text("module");
  for (const auto& [key, value] : layer.records) {
    if (key == "suite") suites.push_back({value});
    if (key == "weight") suites.back().weight = parse_whole_number(value, 0);
    if (key == "guard") suites.back().guard_ids.push_back(value);
  }
}

std::optional<Catalog> Catalog::of_build(const std::string& build, const std::string& config,
                                         Adaptation adaptation) {
  const std::string folder = build + "/benchgate/";
  std::vector<std::string> names = os::list_folder(folder);
  names.insert(names.begin(), "specs-" + lowercase(config));
  for (const std::string& name : names) {
    if (name.starts_with("specs") && os::exists(folder + name + "/project")) {
      return Catalog(folder + name, std::move(adaptation));
    }
  }
  return std::nullopt;
}

const std::vector<Layer>& Catalog::layers(const std::string& id) const {
  return loaded_once(layers_, id, [&] {
    std::vector<Layer> read(1);
    for (Record& record : read_records(specs + '/' + id)) {
      if (adaptation_.record) adaptation_.record(record);
      if (record.key == "METRIC") read.emplace_back();
      read.back().records.push_back(std::move(record));
    }
    for (Layer& layer : read) {
      layer.source_dir = read[0].text("source_dir");
      layer.binary_dir = read[0].text("binary_dir");
      for (auto& [key, value] : layer.records) {
        if (!adaptation_.port || key == "name" || value.find("{port}") == std::string::npos)
          continue;
        value = replace_all(value, "{port}", adaptation_.port(read[0].text("suite")));
      }
    }
    return read;
  });
}

Command Catalog::adapted(Command command) const {
  if (adaptation_.command && !command.empty()) adaptation_.command(command);
  return command;
}

Source Catalog::adapted(Source source) const {
  source.command = adapted(std::move(source.command));
  source.prepare = adapted(std::move(source.prepare));
  source.rename_row = adaptation_.row;
  return source;
}

SpecHeader Catalog::header(const std::string& id) const {
  const Layer& layer = layers(id)[0];
  return {declaration_in(layer, id), layer.text("kind")};
}

const SuiteSpec& Catalog::suite_spec(const std::string& name) const {
  return loaded_once(suite_specs_, name, [&] {
    const Layer environment = environment_layer();
    const Layer& layer = suite_layer(name);
    const Settings settings = {{&environment, &layer}};
    return SuiteSpec{declaration_in(layer, name + ".suite"),
                     layer.has("BASELINE")
                         ? os::resolve(layer.source_dir, layer.text("BASELINE"))
                         : fmt::format("{}/baselines/{}.txt", layer.text("project_dir"), name),
                     layer.text("compiler"),
                     layer.all("REQUIRE_ROWS"),
                     adapted(command_from(settings, "SETUP")),
                     adapted(command_from(settings, "TEARDOWN")),
                     !layer.has("NO_BASELINE")};
  });
}

const BenchmarkSpec& Catalog::benchmark(const std::string& id) const {
  return loaded_once(benchmarks_, id, [&] {
    const Layer environment = environment_layer();
    const std::vector<Layer>& all = layers(id);
    const Layer& own = all[0];
    const Layer& of_suite = suite_layer(own.text("suite"));
    const Settings settings = {{&environment, &own, &of_suite}};
    const auto own_command = [&](std::string_view keyword) {
      return own.has(keyword) ? adapted(command_from(settings, keyword)) : Command();
    };
    auto sources = sources_from(environment, {all.begin() + 1, all.end()}, own, of_suite);
    for (Source& source : sources) source = adapted(std::move(source));
    return BenchmarkSpec{declaration_in(own, id),
                         std::move(sources),
                         own.all("DEPENDS"),
                         own_command("SETUP"),
                         own_command("TEARDOWN"),
                         settings.has("OPTIONAL"),
                         settings.whole_number("weight", 0).value_or(1)};
  });
}

const GuardSpec& Catalog::guard(const std::string& id) const {
  return loaded_once(guards_, id, [&] {
    const Layer environment = environment_layer();
    const Layer& own = layers(id)[0];
    const Settings settings = {{&environment, &own, &suite_layer(own.text("suite"))}};
    GuardSpec read = {declaration_in(own, id),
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
    if (own.has("GROWTH")) {
      read.growth = growth_from(settings);
    } else if (own.has_any({"COMMAND", "SCAN_FILE"})) {
      read.probe = adapted(probe_from(settings));
    }
    return read;
  });
}

const std::vector<IndexEntry>& Catalog::index(const std::string& name) const {
  return loaded_once(indexes_, name, [&] {
    std::vector<IndexEntry> entries;
    if (suite(name) == nullptr) return entries;
    for (const auto& [key, value] : read_records(specs + '/' + name + ".index")) {
      if (key == "benchmark") entries.push_back({value});
      if (key == "id") entries.back().id = value;
      if (key == "linked") entries.back().linked = true;
    }
    return entries;
  });
}

const std::vector<std::string>& Catalog::cases(const std::string& id) const {
  return loaded_once(cases_, id, [&] {
    const std::string file = specs + '/' + id + ".cases";
    return os::exists(file) ? read_names(file) : std::vector<std::string>();
  });
}

std::vector<Target> Catalog::targets() const {
  std::vector<Target> listed;
  for (const Layer& layer : layers_from(read_records(specs + "/targets"), "target")) {
    listed.push_back({layer.text("target"), layer.text("type"), layer.text("file")});
  }
  return listed;
}

std::vector<std::string> Catalog::all_ids() const {
  std::vector<std::string> ids;
  for (const Project::Suite& each : suites) {
    ids.push_back(each.name + ".suite");
    ids.insert(ids.end(), each.guard_ids.begin(), each.guard_ids.end());
    for (const IndexEntry& entry : index(each.name)) ids.push_back(entry.id);
  }
  return ids;
}

void Catalog::save_cases(const std::string& id, const std::vector<std::string>& names) const {
  write_names(specs + '/' + id + ".cases", names);
}

void check_environment() { sources_from(environment_layer(), {}, {{{"COMMAND", "any"}}}, {}); }

Location Locator::locate(const Declaration& declaration) {
  const auto [folder, is_new] = found_.try_emplace(declaration.binary_dir);
  if (is_new) folder->second = locations_in(declaration.binary_dir);
  const Location& location = folder->second[declaration.id];
  return location.file.empty() ? Location{declaration.list_file} : location;
}

}  // namespace benchgate::spec
