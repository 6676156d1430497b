#include "reference/needs.h"

#include <algorithm>

#include "model/text.h"
#include "os/file.h"

namespace benchgate::reference {
namespace {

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
  // A script that is given to an interpreter from elsewhere may be the very code to measure.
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
