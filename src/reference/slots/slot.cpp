#include "reference/slots/slot.h"

#include <algorithm>

#include "model/names.h"
#include "model/text.h"
#include "os/file_tree.h"
#include "os/system.h"
#include "reference/slots/overlay.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

/// The folder that FetchContent's sub-build downloads into.
Path download_of(const Path& sub_build) {
  return replace_all(sub_build.native() + '\n', "-subbuild\n", "-src");
}

/// Whether nothing in the download is newer than the stamp that the sub-build left for it.
bool is_as_downloaded(const Path& sub_build, const Paths& contents) {
  const auto time_of = [](const Path& path) {
    return os::status_of(path).value_or(os::FileStatus()).modified_ns;
  };
  const auto stamp = std::ranges::find_if(contents, [&](const Path& path) {
    return lies_in(path, sub_build) && path.native().ends_with("-populate-download");
  });
  if (stamp == contents.end()) return false;
  const Path download = download_of(sub_build);
  return std::ranges::none_of(contents, [&, downloaded = time_of(*stamp)](const Path& path) {
    return lies_in(path, download) && !lies_in(path, download / ".git") &&
           time_of(path) > downloaded;
  });
}

}  // namespace

Slot::Slot(const UserBuild& its_user, const Inputs& inputs, const Path& folder, std::string script,
           measure::Timekeeper& time)
    : Side{.slot_folder = real(folder)},
      user(its_user),
      script_(std::move(script)),
      time_(time),
      inputs_(inputs) {
  // The slot stands for as much of the file system as the project's relative paths lead through.
  top = common_folder(user.root.parent_path(), user.place_of_build);
  for (const Path& path : inputs.outside) top = common_folder(top, path);
  for (const std::string& each : user.project.layers("project")[0].all("folder")) {
    if (const Path common = common_folder(top, real(each)); common != "/") top = common;
  }
  tree = rebased(user.root, top, slot_folder);
  build = lies_in(user.place_of_build, user.root) ? rebased(user.place_of_build, user.root, tree)
                                                  : rebased(user.place_of_build, top, slot_folder);
}

void Slot::map_paths(const Path& twin_of_source) {
  std::vector<Twins> folders = {{user.project.binary_dir, build},
                                {user.project.source_dir, twin_of_source},
                                {user.spelt_root, tree},
                                {slot_folder.parent_path(), slot_folder.parent_path()}};
  for (const auto& [name, entry] : user.cache) {
    const auto named = output_folder(name, entry);
    if (!entry.is_option() || !entry.value.starts_with('/') ||
        !(named || user.writes(entry.value))) {
      continue;
    }
    const Path output = (named.value_or(entry.value) / "").parent_path();
    const Path place = real(output);
    if (place == "/" || lies_in(place, user.root) || lies_in(place, user.build)) continue;
    // A folder around the build directory holds its files without being meant for them.
    if (named || !lies_in(user.build, place))
      folders.push_back({output, slot_folder / ".outside" / place.relative_path()});
  }
  paths = PathMap(std::move(folders));
}

void Slot::check_out(std::optional<Revision> revision) {
  const auto last = BuildRecord::take(*this);
  // A tool that was killed may have left half a file that looks up to date.
  if (!last) os::remove_all(slot_folder);
  record = last.value_or(BuildRecord());
  remove_overlay(*this);
  revision_ = std::move(revision);
  export_files();
  has_run = false;
  move_source(rebased(real(user.project.source_dir), user.root, tree), true);
}

/// The work tree is read only once, since the user may go on editing it.
void Slot::export_files() {
  exported = export_version(user, revision_ ? revision_ : snapshot_, tree, inputs_.package_folders);
  if (!revision_) snapshot_ = exported.revision;
}

void Slot::move_source(const Path& folder, bool with_its_files) {
  source = folder;
  if (with_its_files) map_paths(folder);
}

/// All that is in the slot apart from its tree, its repositories and Benchgate's own files.
Paths Slot::contents() const {
  Paths found;
  for (std::vector<Path> pending = {slot_folder}; !pending.empty();) {
    const Path folder = std::move(pending.back());
    pending.pop_back();
    const bool is_repository = folder == tree || exported.files.contains(folder);
    for (const std::string& name : os::list_folder(folder)) {
      const Path path = folder / name;
      if (name == ".git" ? is_repository : path == private_file("").parent_path()) continue;
      if (os::is_kind(path, os::FileStatus::Kind::folder)) pending.push_back(path);
      if (!any_lies_in(exported.files, path) && !lies_in(tree, path)) found.insert(path);
    }
  }
  return found;
}

bool Slot::is_shared(const Path& path) const {
  const auto input = shared_.find(path);
  return input != shared_.end() &&
         (os::is_kind(path, os::FileStatus::Kind::link) || is_current_copy(path, input->second));
}

/// Leaves the tree, the inputs and the `kept` paths. Copies that are up to date are not made again.
void Slot::sweep(const Paths& kept) {
  Paths staying = kept;
  for (const auto& [twin, input] : shared_) {
    if (is_current_copy(twin, input)) staying.insert(twin);
  }
  for (const Path& path : contents()) {
    if (!any_lies_in(staying, path)) os::remove_all(path);
  }
  too_large = share_data(inputs_, user, *this);
  link_neighbours(user, *this);
}

void Slot::furnish(const Inputs& inputs) {
  inputs_ = inputs;
  shared_.clear();
  for (const Paths* list : {&inputs.data, &inputs.packages}) {
    for (const Path& input : *list) shared_[place_of_input(input, *this)] = input;
  }
  sweep(record.made);
  const bool is_known =
      record.untraced_content.empty() || record.untraced_content == exported.content;
  if (!is_known || !record.still_holds()) record.recipe.clear();
  read_configuration();
}

bool Slot::has_own(const Path& path, const Path& twin) const {
  return any_lies_in(exported.files, twin) || user.writes(path);
}

std::string Slot::own_value(const std::string& name, const CacheEntry& entry) const {
  if (output_folder(name, entry)) return paths.moved(entry.value, always);
  return paths.moved(entry.value, [&](const Path& path, const Path& twin) {
    return has_own(path, twin) || !os::exists(path);
  });
}

/// FetchContent's downloads that took nothing from the tree, such as a patch. Maps each one's
/// sub-build folder to the text that declares it.
std::map<Path, std::string> Slot::downloads() const {
  const Cache cache = read_cache(build);
  const Path base = value_in(cache, "FETCHCONTENT_BASE_DIR");
  std::map<Path, std::string> found;
  if (!lies_in(base, slot_folder) ||
      value_in(cache, "CMAKE_GENERATOR") != value_in(user.cache, "CMAKE_GENERATOR")) {
    return found;
  }
  for (const std::string& name : os::list_folder(base)) {
    const auto text = os::try_read(base / name / "CMakeLists.txt");
    if (name.ends_with("-subbuild") && text &&
        replace_all(*text, base.native(), "").find(slot_folder) == std::string::npos) {
      found[base / name] = *text;
    }
  }
  return found;
}

void Slot::clear(const Paths& spared) {
  // A project may change its own files while it is configured.
  if (has_run) export_files();
  Paths kept = contents();
  std::erase_if(kept, [&](const Path& path) { return !lies_in_any(path, spared); });
  sweep(kept);
  record = {};
  record.environment = environment_hash();
  read_configuration();
}

Step Slot::configure(std::vector<std::string> arguments) {
  const std::string variable = "CMAKE_PROJECT_INCLUDE";
  const Path module = user.project.module;
  std::vector<std::string> scripts =
      items_of(own_value(variable, {.value = value_in(user.cache, variable)}));
  // The user's scripts may declare targets, which the last one must find.
  scripts.insert(scripts.begin(), module / "Slot.cmake");
  scripts.push_back(module / script_);
  std::string text;
  for (const std::string& each : scripts) text += fmt::format("include({})\n", cmake_word(each));
  const std::string file = private_file("inject.cmake");
  os::write_file(file, text);
  arguments.insert(arguments.begin(), {"-S", source, "-B", build});
  arguments.push_back(fmt::format("-D{}={}", variable, file));
  const auto configure_afresh = [&](const Paths& spared) {
    clear(spared);
    CodeModel::ask(build);
    Step step = run(configuring, arguments);
    read_configuration();
    return step;
  };
  // A download is kept for as long as it and its declaration stay the same.
  std::map<Path, std::string> earlier = downloads();
  const Paths all = earlier.empty() ? Paths() : contents();
  std::erase_if(earlier, [&](const auto& each) { return !is_as_downloaded(each.first, all); });
  Paths spared;
  for (const auto& [folder, declaration] : earlier) spared.insert({folder, download_of(folder)});
  const Step step = configure_afresh(spared);
  return std::ranges::includes(downloads(), earlier) ? step : configure_afresh({});
}

Step Slot::regenerate() {
  Step step = run(configuring, {"-S", source, "-B", build});
  read_configuration();
  return step;
}

void Slot::read_configuration() {
  model = CodeModel(build, user.project.config);
  project = spec::Catalog::of_build(build, user.project.config);
  specs = project ? project->specs : "";
}

Step Slot::build_targets(const std::vector<std::string>& names) {
  std::vector<std::string> arguments = {"--build", build, "--config", user.project.config,
                                        "--target"};
  arguments.insert(arguments.end(), names.begin(), names.end());
  if (uses_ninja(user.cache)) arguments.insert(arguments.end(), {"--", "-d", "keepdepfile"});
  return run(building, std::move(arguments));
}

/// The variables for CMake. cmake/module/compile.sh reads the _BENCHGATE_ ones, to run ccache.
std::vector<std::string> Slot::environment() const {
  std::vector<std::string> entries = paths.moved_environment(std::bind_front(&Slot::has_own, this));
  // In its direct mode, ccache overlooks a new header that hides an old one.
  entries.emplace_back("CCACHE_NODIRECT=1");
  const auto ccache = find_ccache();
  if (!ccache) return entries;
  entries.insert(entries.end(),
                 {"_BENCHGATE_CCACHE=" + *ccache, "_BENCHGATE_SLOT=" + slot_folder.native(),
                  "_BENCHGATE_CACHE=" + (user.build / "benchgate/ccache").native()});
  return entries;
}

Step Slot::run(Phase phase, std::vector<std::string> arguments) {
  has_run = true;
  time_.tell(fmt::format("{} {}", phase_names[phase],
                         !revision_                 ? "the candidate"
                         : revision_->trees.empty() ? revision_->commit.substr(0, 10)
                                                    : "the reference"));
  const Command command = cmake_command(user.project, std::move(arguments), environment());
  Paths object_folders;
  for (const auto& [name, target] : model.targets) object_folders.insert(target.object_folder);
  const Path list = private_file("used");
  Step step(command, os::watching_build(command, list, object_folders),
            private_file(phase == building ? "build.log" : "configure.log"));
  time_.spent[phase] += step.outcome.wall;
  if (phase == building) time_building += step.outcome.wall;
  // An editor should open the user's file, and not the slot's copy.
  if (!revision_)
    step.outcome.stderr_tail =
        replace_all(step.outcome.stderr_tail, tree.native(), user.spelt_root.native());
  const os::UsedFiles used = os::read_used_files(list);
  if (!used.was_traced()) record.untraced_content = exported.content;
  record.used.add(used);
  for (const Path& file : used.written) {
    if (!lies_in(file, slot_folder) && !is_in_cache_folder(file)) note_outside_write(file);
  }
  return step;
}

void Slot::note_outside_write(const Path& file) {
  record.written_outside[file] = content_hash(file);
  const bool is_product = user.commands.outputs.contains(file);
  if (!is_product && !(lies_in(file, user.root) && user.tracked.has(file))) return;
  record.recipe.clear();
  // An old time makes the user's next build make the file again.
  if (is_product) os::set_modified(file, 1'000'000'000);
  fail("a slot's build changed {}, which is your own\n{}", file.native(), own_outputs_advice);
}

std::map<std::string, Paths> Slot::programs() const {
  std::map<std::string, Paths> of_each;
  for (const Target& named : project.value().targets()) {
    for (const auto& [name, target] : model.closure_of(named.name)) {
      if (!target->file.empty() && target->type != "STATIC_LIBRARY")
        of_each[named.name].insert(target->file.lexically_relative(slot_folder));
    }
  }
  return of_each;
}

/// The files of the tree that a compiler read without telling the build tool, as for .incbin.
Paths Slot::unlisted_reads() const {
  Paths listed;
  for (const auto& [name, target] : model.targets) {
    listed.merge(target.compiled());
    listed.insert(target.sources.begin(), target.sources.end());
  }
  Paths unlisted;
  std::ranges::set_intersection(record.used.compiled, exported.files,
                                std::inserter(unlisted, unlisted.end()));
  for (const Path& file : listed) {
    if (lies_in(file, slot_folder)) unlisted.erase(real(file));
  }
  return unlisted;
}

void Slot::finish() {
  // The build tool would miss a change to these files, so the record watches them: a file that the
  // build changed, which the next checkout restores; an input's copy, which is always older than
  // its object; and a link, which may come to lead to an older file.
  Paths watched;
  std::ranges::set_intersection(record.used.written, exported.files,
                                std::inserter(watched, watched.end()));
  watched.merge(unlisted_reads());
  for (const Path& file : exported.files) {
    if (os::is_kind(file, os::FileStatus::Kind::link)) watched.insert(file);
  }
  std::vector<Path> neighbours;
  record.made.clear();
  for (const Path& path : contents()) {
    if (is_shared(path)) {
      if (record.used.compiled.contains(path)) watched.insert(path);
    } else if (is_neighbour(path, *this)) {
      neighbours.push_back(path);
    } else {
      record.made.insert(path);
    }
  }
  record.store(*this, watched);
  // Links that the build didn't use are removed, so that a tool which copies the build directory
  // and follows links doesn't get all of the user's folders.
  for (const Path& link : neighbours) {
    const std::array lists = {&record.used.opened, &record.used.tested, &record.used.compiled,
                              &inputs_.outside};
    const auto leads_there = [&, target = real(link)](const Paths* used) {
      return any_lies_in(*used, target);
    };
    if (record.untraced_content.empty() && std::ranges::none_of(lists, leads_there))
      os::remove_all(link);
  }
}

std::optional<std::string> find_ccache() { return os::find_program({{"ccache"}}); }

std::string environment_hash() {
  // These only tell how the run was started.
  static const std::vector<std::string> passing = {
      "BENCHGATE_*", "CTEST_*", "MAKE*", "MFLAGS", "CMAKE_CONFIG_TYPE", "*PWD", "SHLVL", "_"};
  std::set<std::string> entries;
  for (const std::string& name : os::environment_names()) {
    if (!any_glob_matches(passing, name))
      entries.insert(name + '=' + os::environment(name.c_str()).value_or(""));
  }
  return std::to_string(stable_hash(join({entries.begin(), entries.end()}, "\n")));
}

}  // namespace benchgate::reference
