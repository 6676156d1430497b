#include "reference/needs.h"

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "os/file.h"
#include "spec/records.h"

namespace benchgate::reference {
namespace {

void add_absolute(const std::string& text, Paths& found) {
  for (const Twins& named : PathMap::everywhere().paths_in(text)) {
    const std::string& path = named.from.native();
    // A name with {reps} or a wildcard stands for files in its folder.
    const std::size_t open = path.find_first_of("{*?[");
    const bool literal = open == std::string::npos || os::exists(path);
    found.insert(literal ? path : os::parent_folder(path.substr(0, open)));
  }
}

void add_records(const spec::Layer& layer, const std::vector<std::string>& working_folders,
                 const spec::Layer& of_suite, NamedPaths& named) {
  // A set-up may write the program, so each side must run its own.
  const bool may_be_made =
      layer.has_any({"SETUP", "PREPARE"}) || of_suite.has_any({"SETUP", "PREPARE"});
  const std::string source_dir = layer.text("source_dir");
  std::string previous_key;
  for (const auto& [key, value] : layer.records) {
    const bool first = std::exchange(previous_key, key) != key;
    const std::string after_name = value.substr(value.find('=') + 1);
    if (key == "target_file" || key == "archive_file") named.targets.insert(value);
    if (is_one_of(key, " INPUT_FILE SCAN_FILE TRACE MODULE TRACE_INPUT WORKLOAD ")) {
      const bool named_value = key == "MODULE" || key == "TRACE_INPUT";
      const std::string path = os::resolve(source_dir, named_value ? after_name : value);
      named.data.insert(path);
      if (is_one_of(key, " INPUT_FILE TRACE TRACE_INPUT ")) named.fed.insert(path);
    }
    const bool runs = is_one_of(key, " COMMAND SETUP TEARDOWN PREPARE ");
    if (!runs && !is_one_of(key, " ARGS ENVIRONMENT INPUT WORKING_DIRECTORY ")) continue;
    const bool program =
        (runs && first && !may_be_made) || (key == "ENVIRONMENT" && value.starts_with("PATH="));
    add_absolute(value, program ? named.programs : named.data);
    if (after_name.empty() || after_name.starts_with('/')) continue;
    for (const std::string& folder : working_folders) {
      (program ? named.programs : named.data).insert(os::resolve(folder, after_name));
    }
  }
}

/// Adds the folders in which the declaration's commands may run.
void add_working_folders(const spec::Layer& layer, std::vector<std::string>& folders) {
  for (const std::string& folder : layer.all("WORKING_DIRECTORY")) {
    folders.push_back(os::resolve(layer.text("binary_dir"), folder));
  }
}

bool is_sum(const spec::Catalog& project, const std::string& id) {
  return std::ranges::any_of(project.layers(id),
                             [](const spec::Layer& layer) { return layer.has("SUM"); });
}

/// As for any file that Benchgate reads: among the sources, or else in the build.
Path workload_path(const spec::Layer& layer, const std::string& path) {
  const std::string among_sources = os::resolve(layer.source_dir, path);
  const std::string built = os::resolve(layer.binary_dir, path);
  const std::string& found =
      !os::exists(among_sources) && os::exists(built) ? built : among_sources;
  return real(found);
}

bool runs_harness(const spec::Layer& layer) {
  return any_glob_matches({"google-benchmark", "catch2", "nanobench"}, layer.text("FORMAT"));
}

}  // namespace

void NamedPaths::add_declared(const spec::Catalog& project) {
  for (const std::string& id : project.all_ids()) add_spec(project, id);
}

void NamedPaths::add_spec(const spec::Catalog& project, const std::string& id) {
  const spec::Layer& of_suite = project.suite_layer(project.header(id).suite);
  spec::Layer whole;
  for (const spec::Layer& layer : project.layers(id)) {
    whole.records.insert(whole.records.end(), layer.records.begin(), layer.records.end());
  }
  std::vector<std::string> folders;
  add_working_folders(whole, folders);
  add_working_folders(of_suite, folders);
  data.insert(folders.begin(), folders.end());
  folders.push_back(whole.text("binary_dir"));
  add_records(whole, folders, of_suite, *this);
}

void NamedPaths::add_settings(const UserBuild& user) {
  add_records(spec::environment_layer(), {}, {}, *this);
  // A path that a slot lacks stays in the setting, so both sides share it without a copy. The top
  // of the work tree is skipped: CI servers put it in variables, and that doesn't make all of it an
  // input.
  const auto add = [&](const Path& path, bool typed) {
    if (real(path) == user.root) return false;
    const bool is_tracked = user.tracked.has(real(path));
    if (os::is_folder(path) && (is_tracked || any_lies_in(data, path))) data.insert(path);
    if (typed || !is_tracked) supplied.insert(real(path));
    return false;
  };
  const PathMap work_tree({Twins{user.spelt_root, user.spelt_root}});
  static_cast<void>(work_tree.moved_environment(
      [&](const Path& path, const Path& /*twin*/) { return add(path, false); }));
  for (const auto& [name, typed] : typed_options(user.cache)) {
    const CacheEntry& entry = user.cache.at(name);
    if (output_folder(name, entry)) continue;
    for (const auto& [path, twin] : work_tree.paths_in(entry.value)) {
      if (!user.writes(path)) add(path, true);
    }
  }
}

NeedsFinder::NeedsFinder(const spec::Catalog& project) : project_(project) {
  for (const Target& target : project.targets()) {
    targets_[target.name] = target;
    if (!target.file.empty()) targets_[target.file] = target;
  }
}

Needs NeedsFinder::of(const std::string& id) const {
  Needs needs;
  std::set<std::string> seen;
  add(id, seen, needs);
  for (const auto* paths : {&needs.named.targets, &needs.named.programs, &needs.named.data}) {
    for (const Path& path : *paths) {
      const auto target = targets_.find(path.lexically_normal());
      if (target != targets_.end()) needs.targets[target->second.name] = target->second;
    }
  }
  return needs;
}

void NeedsFinder::add(const std::string& id, std::set<std::string>& seen, Needs& needs) const {
  if (!seen.insert(id).second) return;
  const spec::Layer& own = project_.layers(id)[0];
  const std::string suite = own.text("suite");
  add(suite + ".suite", seen, needs);
  needs.named.add_spec(project_, id);
  NamedPaths its_own;
  its_own.add_spec(project_, id);
  needs.inputs.merge(its_own.fed);
  // Named files count as inputs only if the project's own program runs. A script for an outside
  // interpreter may be the very code to measure.
  const auto is_the_projects = [&](const Path& file) { return targets_.contains(file); };
  if (std::ranges::any_of(its_own.targets, is_the_projects)) needs.inputs.merge(its_own.data);
  for (const std::string& path : own.all("WORKLOAD")) {
    needs.workload.insert(workload_path(own, path));
  }
  if (!own.text("program").empty()) needs.own_programs.insert(own.text("program"));
  if (std::ranges::any_of(project_.layers(id), runs_harness) ||
      runs_harness(project_.suite_layer(suite))) {
    for (const std::string& file : own.all("target_file")) {
      const auto target = targets_.find(file);
      if (target != targets_.end() && target->second.type == "EXECUTABLE")
        needs.own_programs.insert(target->second.name);
    }
  }
  const std::vector<std::string> depends = own.all("DEPENDS");
  for (const std::string& name : depends) {
    if (targets_.contains(name)) needs.targets[name] = targets_.at(name);
  }
  const bool takes_all = is_sum(project_, id);
  if (!takes_all && depends.empty()) return;
  for (const IndexEntry& step : project_.index(suite)) {
    if (takes_all || std::ranges::count(depends, step.name) > 0) add(step.id, seen, needs);
  }
}

bool has_workload(const spec::Catalog& project, const std::string& id) {
  const auto declares_one = [&](const std::string& its_id) {
    return project.layers(its_id)[0].has("WORKLOAD");
  };
  const std::string suite = project.header(id).suite;
  return declares_one(id) || declares_one(suite + ".suite") ||
         (is_sum(project, id) &&
          std::ranges::any_of(project.index(suite), declares_one, &IndexEntry::id));
}

}  // namespace benchgate::reference
