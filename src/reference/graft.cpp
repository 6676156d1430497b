#include "reference/graft.h"

#include <algorithm>

#include "model/names.h"
#include "model/text.h"
#include "os/file_tree.h"
#include "reference/graft_script.h"
#include "reference/needs.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

using Key = StandIns::key_type;
using Keys = std::set<Key>;

constexpr std::pair<const char*, Paths StandIn::*> stored_lists[] = {
    {"lent", &StandIn::lent}, {"kept", &StandIn::kept}, {"data", &StandIn::data}};

/// Makes `view` the reference's version of the candidate's folder `in_candidate`, but with the
/// `lent` files. Whatever holds no lent file is one link, so a large tree is quick.
void fill_view(const Path& in_candidate, const PathMap& across, const Path& view,
               const Paths& lent) {
  const Path in_reference = across.twin_of(in_candidate).value_or(in_candidate);
  if (lent.contains(in_candidate)) return mirror_tree(in_candidate, view);
  if (!any_lies_in(lent, in_candidate))
    return os::exists(in_reference) ? os::make_link(in_reference, view) : void();
  std::set<std::string> names;
  for (const Path& folder : {in_candidate, in_reference}) {
    for (std::string& name : os::list_folder(folder)) names.insert(std::move(name));
  }
  for (const std::string& name : names) fill_view(in_candidate / name, across, view / name, lent);
}

class Grafter {
 public:
  Grafter(Slot& reference, const Slot& candidate)
      : reference_(reference), candidate_(candidate), across_(reference.paths_from(candidate)) {}

  StandIns graft(const BenchmarkChoice& selection, bool is_broken) && {
    choose(selection, is_broken);
    try {
      if (!stand_ins_.empty()) build();
    } catch (const Error& error) {
      for (auto& [key, stand_in] : stand_ins_) stand_in.failure = error.what();
    }
    // A stand-in with none of the reference's code would only compare the candidate with itself.
    std::erase_if(stand_ins_, [](const auto& each) {
      return each.first.second == OwnFiles::candidates && !each.second.has_own_code &&
             each.second.failure.empty();
    });
    return std::move(stand_ins_);
  }

 private:
  [[nodiscard]] Path twin(const Path& file) const { return across_.twin_of(file).value_or(file); }
  [[nodiscard]] bool lacks(const Path& file) const {
    return !reference_.exported.files.contains(twin(file));
  }
  [[nodiscard]] bool differs(const Path& file) const { return !have_same_bytes(file, twin(file)); }
  [[nodiscard]] std::string name_of(const Path& file) const {
    return file.lexically_relative(candidate_.tree);
  }
  [[nodiscard]] const Paths& sources_of(const std::string& name) const {
    return candidate_.model.targets.at(name).sources;
  }

  /// Null unless the reference's project itself declares it.
  [[nodiscard]] const CodeModel::Target* own_target(const std::string& name) const {
    const auto found = reference_.model.targets.find(name);
    return found == reference_.model.targets.end() || found->second.group == grafted_group
               ? nullptr
               : &found->second;
  }

  /// The real paths of the files in the candidate's slot that went into a target and its libraries.
  const Paths& code_of(const std::string& name) {
    const auto [code, is_new] = code_.try_emplace(name);
    if (!is_new) return code->second;
    for (const auto& [unused, target] : candidate_.model.closure_of(name)) {
      for (const Paths& files : {target->sources, target->compiled()}) {
        for (const Path& file : files) {
          if (lies_in(file, candidate_.slot_folder)) code->second.insert(real(file));
        }
      }
    }
    return code->second;
  }

  bool has_changed_under(const std::string& program) {
    const auto is_changed = [&](const Path& file) {
      return !sources_of(program).contains(file) && differs(file);
    };
    return std::ranges::any_of(code_of(program), is_changed) ||
           std::ranges::any_of(candidate_.model.closure_of(program), [&](const auto& each) {
             const CodeModel::Target* const in_reference = own_target(each.first);
             return in_reference == nullptr ||
                    !across_.mean_the_same(in_reference->flags, each.second->flags);
           });
  }

  void choose(const BenchmarkChoice& selection, bool is_broken) {
    const spec::Catalog& project = candidate_.project.value();
    const NeedsFinder finder(project);
    std::vector<std::string> ids = selection.ids;
    for (const Project::Suite& suite :
         selection.ids.empty() ? project.suites : std::vector<Project::Suite>()) {
      for (const IndexEntry& entry : project.index(suite.name)) ids.push_back(entry.id);
    }
    for (const std::string& id : ids) {
      Needs needs = finder.of(id);
      needs.workload.insert(selection.workload.begin(), selection.workload.end());
      // Each benchmark's own test refuses such a path.
      std::erase_if(needs.workload,
                    [&](const Path& path) { return lies_in(candidate_.source, path); });
      bool is_needed = !selection.ids.empty() || has_workload(project, id) ||
                       !reference_.declares(project.header(id));
      for (const std::string& program : needs.own_programs) {
        own_programs_.insert(program);
        const auto is_changed = [&](const Path& file) {
          return candidate_.exported.files.contains(file) && !lies_in_any(file, needs.workload) &&
                 (lacks(file) ? own_target(program) != nullptr : differs(file));
        };
        if (selection.may_lend_own_files && std::ranges::any_of(sources_of(program), is_changed) &&
            (is_broken || has_changed_under(program))) {
          stand_ins_[{program, OwnFiles::candidates}];
          is_needed = true;
        }
      }
      if (!is_needed) continue;
      for (const auto& [name, target] : needs.targets) {
        if (!candidate_.model.targets.contains(name)) continue;
        stand_ins_[{name, OwnFiles::as_they_stand}];
        workload_[name].insert(needs.workload.begin(), needs.workload.end());
      }
    }
  }

  bool needs_graft(const Key& key) {
    const std::string& name = key.first;
    const CodeModel::Target& in_candidate = candidate_.model.targets.at(name);
    // A custom target's commands are unknown, so its files are treated as inputs.
    if (in_candidate.file.empty()) return false;
    const bool is_program = in_candidate.type == "EXECUTABLE";
    const CodeModel::Target* const in_reference = own_target(name);
    if (key.second == OwnFiles::candidates || in_reference == nullptr ||
        in_reference->file.empty() || (in_reference->type == "EXECUTABLE") != is_program) {
      return true;
    }
    return is_program && std::ranges::any_of(workload_[name], [&](const Path& path) {
             return any_lies_in(code_of(name), path);
           });
  }

  /// A view of the reference's sources, with the files that it lacks and those that it is to take.
  Path view_for(const Key& key) {
    Paths lent = workload_[key.first];
    for (const Path& file : code_of(key.first)) {
      const bool is_wanted =
          key.second == OwnFiles::candidates && sources_of(key.first).contains(file);
      if (candidate_.exported.files.contains(file) && (is_wanted || lacks(file))) lent.insert(file);
    }
    // Lending this file makes the view hold the project's folder, even if the project has moved.
    lent.insert(candidate_.source / "CMakeLists.txt");
    // Each set of lent files gets its own folder. Otherwise a file that changes sides could be
    // older than its object, and not be compiled again.
    Path view = reference_.private_file(
        fmt::format("views/{:x}", stable_hash(join({lent.begin(), lent.end()}, "\n"))));
    if (!os::exists(view)) fill_view(candidate_.tree, across_, view, lent);
    return view;
  }

  /// Tries the step on all keys together, and if that fails on each alone.
  template <typename Step>
  Keys those_that_pass(const Keys& keys, Step step) {
    if (keys.empty() || step(keys).empty()) return keys;
    Keys passed;
    for (const Key& key : keys) {
      std::string& failure = stand_ins_[key].failure = step(Keys{key});
      if (failure.empty()) passed.insert(key);
      // An error names the user's own files, where it is about the candidate's.
      if (grafts_.contains(key))
        failure = replace_all(failure, grafts_.at(key).view.native(),
                              candidate_.user.spelt_root.native());
    }
    return passed;
  }

  void build() {
    if (reference_.record.recipe.empty()) fail("it has no CMakeLists.txt");
    os::remove_all(reference_.private_file("views"));
    Keys grafted;
    Keys to_build;
    for (auto& [key, stand_in] : stand_ins_) {
      stand_in.is_grafted = needs_graft(key);
      if (stand_in.is_grafted) {
        const std::string prefix =
            key.second == OwnFiles::candidates ? "benchgate-own-" : "benchgate-lent-";
        grafts_[key] = {key.first, prefix + key.first, view_for(key)};
        grafted.insert(key);
      } else if (own_target(key.first) != nullptr) {
        to_build.insert(key);
      }
    }
    const auto declare = [&](const Keys& keys) {
      std::vector<Graft> grafts;
      for (const Key& key : keys) grafts.push_back(grafts_.at(key));
      return declare_grafts(reference_, candidate_, grafts);
    };
    grafted = those_that_pass(grafted, declare);
    if (const std::string failure = declare(grafted); !failure.empty()) throw Error(failure);
    to_build.merge(grafted);
    const auto built_as = [&](const Key& key) {
      return grafts_.contains(key) ? grafts_.at(key).name : key.first;
    };
    for (const Key& key : those_that_pass(to_build, [&](const Keys& keys) {
           std::vector<std::string> names;
           std::ranges::transform(keys, std::back_inserter(names), built_as);
           return reference_.build_targets(names).first_error();
         })) {
      try {
        inspect(key, built_as(key));
      } catch (const Error& error) {
        stand_ins_[key].failure = error.what();
      }
    }
  }

  /// Tells from what the compiler read whose version of each file a stand-in has.
  void inspect(const Key& key, const std::string& built_as) {
    StandIn& stand_in = stand_ins_[key];
    if (!reference_.model.targets.contains(built_as))
      fail("its CMakeLists.txt sets CMAKE_PROJECT_INCLUDE");
    stand_in.file = reference_.model.targets.at(built_as).file;
    if (stand_in.is_grafted) inspect_graft(key, stand_in);
    for (const Path& file : own_programs_.contains(key.first) ? sources_of(key.first) : Paths()) {
      if (candidate_.exported.files.contains(file) && !lacks(file) && !stand_in.lent.contains(file))
        stand_in.kept.insert(file);
    }
    for (const Twins& named : across_.paths_in(candidate_.model.targets.at(key.first).flags)) {
      if (stand_in.is_grafted) stand_in.data.insert(named.from);
    }
  }

  void inspect_graft(const Key& key, StandIn& stand_in) {
    const Graft& graft = grafts_.at(key);
    const PathMap back = across_.reversed();
    stand_in.has_own_code = false;
    for (const auto& [name, target] : reference_.model.closure_of(graft.name)) {
      const bool is_grafted = target->group == grafted_group;
      for (const Path& spelt : is_grafted ? target->compiled() : target->sources) {
        const Path file = real(spelt);
        if (lies_in(file, reference_.private_file("views"))) {
          stand_in.lent.insert(rebased(file, view_around(file), candidate_.tree));
        } else if (lies_in_any(file, {reference_.tree, reference_.build})) {
          stand_in.has_own_code = true;
          const Path in_candidate = back.twin_of(file).value_or(file);
          if (!lies_in_any(in_candidate, workload_[key.first]) || !differs(in_candidate)) continue;
          fail(
              "WORKLOAD holds {}, but the reference's own version comes with a library that the "
              "benchmark links; give that file to the benchmark's own target",
              name_of(in_candidate));
        } else if (lies_in(file, candidate_.user.root) && candidate_.user.tracked.has(file)) {
          fail("it reaches {} by a fixed path, and so has your version", file.native());
        }
      }
    }
    for (const Path& file : stand_in.lent) {
      const std::string sign = lacks(file) && !lies_in_any(file, workload_[key.first])
                                   ? sign_of_moved_code(key.first, file)
                                   : "";
      if (sign.empty()) continue;
      fail(
          "{} {}, so it may be the very code to measure; if it is only the benchmark's, list it in "
          "WORKLOAD",
          name_of(file), sign);
    }
  }

  [[nodiscard]] Path view_around(const Path& file) const {
    const Path views = reference_.private_file("views");
    return views / *file.lexically_relative(views).begin();
  }

  /// Why a file that the reference lacks may hold the measured code, only moved. Such a file must
  /// not be lent. Empty if nothing suggests it.
  std::string sign_of_moved_code(const std::string& program, const Path& file) {
    if (!gone_)
      gone_ = files_gone_since(candidate_.tree, git(reference_.tree, {"rev-parse", "HEAD"}));
    for (const auto& [name_in_reference, renamed] : *gone_) {
      if (renamed.empty() ? name_in_reference.filename() == file.filename()
                          : candidate_.tree / renamed == file) {
        return "seems to be the reference's " + name_in_reference.native();
      }
    }
    for (const auto& [name, target] : candidate_.model.targets) {
      if (name != program && !own_programs_.contains(name) && own_target(name) != nullptr &&
          target.sources.contains(file)) {
        return "is new, and is also a source of " + name;
      }
    }
    for (const Path& other : sources_of(program).contains(file) ? Paths() : code_of(program)) {
      if (other.parent_path() == file.parent_path() && !sources_of(program).contains(other) &&
          !lacks(other) && differs(other)) {
        return fmt::format("is new, and lies beside {}, which changed", name_of(other));
      }
    }
    return "";
  }

  Slot& reference_;
  const Slot& candidate_;
  PathMap across_;
  StandIns stand_ins_;
  std::map<Key, Graft> grafts_;
  std::set<std::string> own_programs_;
  /// By a target's name: the WORKLOAD of the benchmarks that run it, and what `code_of` gave.
  std::map<std::string, Paths> workload_;
  std::map<std::string, Paths> code_;
  std::optional<std::map<Path, Path>> gone_;
};

}  // namespace

StandIns graft(Slot& reference, const Slot& candidate, const BenchmarkChoice& selection,
               bool is_broken) {
  StandIns stand_ins = Grafter(reference, candidate).graft(selection, is_broken);
  std::vector<spec::Record> records;
  for (const auto& [key, stand_in] : stand_ins) {
    records.insert(records.end(),
                   {{"target", key.first}, {"file", stand_in.file}, {"failure", stand_in.failure}});
    if (key.second == OwnFiles::candidates) records.push_back({"with_candidates_files", ""});
    if (stand_in.is_grafted) records.push_back({"is_grafted", ""});
    if (stand_in.has_own_code) records.push_back({"has_own_code", ""});
    for (const auto& [name, list] : stored_lists) {
      for (const Path& path : stand_in.*list) records.push_back({name, path});
    }
  }
  os::write_file(reference.private_file("stand-ins"), spec::format_records(records));
  return stand_ins;
}

StandIns stand_ins_of(const Side& reference) {
  StandIns stand_ins;
  if (reference.slot_folder.empty()) return stand_ins;
  for (const spec::Layer& layer :
       spec::layers_from(spec::read_records(reference.private_file("stand-ins")), "target")) {
    const OwnFiles own_files =
        layer.has("with_candidates_files") ? OwnFiles::candidates : OwnFiles::as_they_stand;
    StandIn& stand_in = stand_ins[{layer.text("target"), own_files}] = {
        layer.text("file"), layer.text("failure"), layer.has("is_grafted"),
        layer.has("has_own_code")};
    for (const auto& [name, list] : stored_lists) {
      for (const std::string& path : layer.all(name)) (stand_in.*list).insert(path);
    }
  }
  return stand_ins;
}

}  // namespace benchgate::reference
