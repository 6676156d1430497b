#include "reference/slots/side_builder.h"

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "reference/graft_script.h"
#include "reference/slots/control.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

NamedPaths users_presets(const UserBuild& user) {
  return {.data = {user.project.source_dir + "/CMakeUserPresets.json"}};
}

Inputs inputs_of(const UserBuild& user) {
  NamedPaths named = users_presets(user);
  named.add_declared(user.project);
  named.add_settings(user);
  return {user, named};
}

std::string advice_for(const Slot& reference) {
  std::string advice = "; BENCHGATE_REFERENCE_ARGS gives its CMake further arguments";
  for (const std::string& note : reference.exported.notes) advice += '\n' + note;
  return advice;
}

/// A misspelt name would leave both sides alike. CMake ends by listing the unused ones, one a line.
void refuse_unused(const std::vector<std::string>& arguments, const Step& configured) {
  const std::vector<std::string> lines = os::try_read_lines(configured.log);
  for (const auto& [name, value] : options_among(arguments)) {
    if (std::ranges::count(lines, "    " + name) == 0) continue;
    fail("BENCHGATE_REFERENCE_ARGS sets {}, which the reference's project doesn't use", name);
  }
}

/// The reference's own targets must not have the user's code in them.
void refuse_users_sources(const Slot& reference) {
  for (const Path& file : reference.record.used.compiled) {
    if (!lies_in(file, reference.user.root) || lies_in(file, reference.slot_folder)) continue;
    const Path own = reference.paths.twin_of(file).value_or(Path());
    if (!reference.exported.files.contains(own) || !os::exists(file) || have_same_bytes(file, own))
      continue;
    const auto has_it = [&](const auto& target) {
      return target.second.group != grafted_group &&
             std::ranges::count(target.second.compiled(), file, real) > 0;
    };
    if (std::ranges::none_of(reference.model.targets, has_it)) continue;
    fail(
        "the reference compiles {}, which is your version of a tracked file\n"
        "reach it by a path that is based on CMAKE_SOURCE_DIR",
        file.native());
  }
}

/// Both sides would be compiled from whichever version was written last.
void refuse_shared_sources(const Slot& reference, const Slot& candidate) {
  for (const auto& [file, hash] : reference.record.written_outside) {
    if (!candidate.record.used.compiled.contains(file) || content_hash(file) == hash) continue;
    fail("both sides' builds write {}, and compile it\n{}", file.native(), own_outputs_advice);
  }
}

}  // namespace

SideBuilder::SideBuilder(const UserBuild& user, const Path& folder,
                         std::vector<std::string> cmake_arguments, measure::Timekeeper& time)
    : user_(user),
      cmake_arguments_(std::move(cmake_arguments)),
      time_(time),
      inputs_(inputs_of(user)),
      candidate_(user, inputs_, folder, "Describe.cmake", time) {}

Slot SideBuilder::slot_in(const Path& folder) const {
  return {user_, inputs_, folder, "Graft.cmake", time_};
}

std::vector<std::string> SideBuilder::build(Slot& reference,
                                            const std::function<Revision(const Revision&)>& choose,
                                            const BenchmarkChoice& selection) {
  candidate_.check_out(std::nullopt);
  reference.check_out(choose(candidate_.exported.revision));
  find_project(reference, reference.exported.revision.commit);
  std::vector<std::string> notes = reference.exported.notes;
  const auto finish = [&] {
    restore_outside_files(reference);
    reference.finish();
    candidate_.finish();
  };
  try {
    candidate_.furnish(inputs_);
    configure(reference);
    // A configuration that fails the control is not kept, since the next run may cure it with a
    // variable.
    std::string recipe = std::exchange(candidate_.record.recipe, "");
    std::ranges::move(require_as_users(candidate_), std::back_inserter(notes));
    candidate_.record.recipe = std::move(recipe);
    build_programs(reference, selection);
  } catch (const Error&) {
    // An edit that doesn't compile should not cost the objects that did.
    finish();
    throw;
  }
  finish();
  refuse_shared_sources(reference, candidate_);
  std::ranges::move(share_the_rest(reference), std::back_inserter(notes));
  std::ranges::move(differing_options(reference, candidate_, options_among(cmake_arguments_)),
                    std::back_inserter(notes));
  return notes;
}

/// The project may lie in another folder than it does in the work tree.
void SideBuilder::find_project(Slot& reference, const std::string& commit) const {
  const Path list = "CMakeLists.txt";
  if (os::exists(reference.source / list)) return;
  const std::map<Path, Path> gone = files_gone_since(candidate_.tree, commit);
  const auto distance = [&](const std::pair<const Path, Path>& file) {
    const bool is_this_project = candidate_.tree / file.second == candidate_.source / list;
    return std::tuple(file.first.filename() != list, !is_this_project,
                      std::distance(file.first.begin(), file.first.end()));
  };
  const auto nearest = std::ranges::min_element(gone, {}, distance);
  if (nearest == gone.end() || nearest->first.filename() != list) return;
  const Path folder = (reference.tree / nearest->first).parent_path();
  const bool moved_along = std::ranges::any_of(gone, [&](const auto& file) {
    return file.first.filename() != list && lies_in(reference.tree / file.first, folder) &&
           os::exists(rebased(reference.tree / file.first, folder, candidate_.source));
  });
  reference.move_source(folder, moved_along);
}

void SideBuilder::configure(Slot& reference) {
  share_data({user_, users_presets(user_)}, user_, reference);
  const std::string preset = usable_preset(candidate_).empty() ? "" : usable_preset(reference);
  const UserOptions options = configure_as_user(candidate_, preset);
  // A new file that the candidate compiles is part of the change, wherever it lies.
  Inputs inputs = inputs_;
  for (const auto& [name, target] : candidate_.model.targets) {
    for (const Path& source : target.sources) {
      if (candidate_.exported.files.contains(source))
        inputs.data.erase(rebased(source, candidate_.tree, user_.root));
    }
  }
  reference.furnish(inputs);
  configure_reference(reference, options);
  if (reference.record.recipe.empty() ||
      reference.record.environment == candidate_.record.environment)
    return;
  // A project may read any variable, so both must have had the same.
  for (Slot* slot : {&reference, &candidate_}) {
    if (slot->record.environment != environment_hash()) slot->record.recipe.clear();
  }
  configure_reference(reference, configure_as_user(candidate_, preset));
}

void SideBuilder::configure_reference(Slot& reference, const UserOptions& options) const {
  std::vector<std::string> arguments = options.arguments_for(reference);
  arguments.insert(arguments.end(), cmake_arguments_.begin(), cmake_arguments_.end());
  std::string recipe = reference.source.native() + ' ' + shell_line(arguments);
  for (const auto& [name, value] : options.defaults) recipe += name + value;
  if (reference.record.recipe == recipe) return;
  if (!os::exists(reference.source / "CMakeLists.txt")) return reference.clear();
  refuse_stale_defaults(options, reference);
  const Step step = reference.configure(arguments);
  step.require("the reference doesn't configure", advice_for(reference));
  refuse_unused(cmake_arguments_, step);
  reference.record.recipe = recipe;
}

void SideBuilder::build_candidate() {
  candidate_.build_targets({programs_target}).require("your programs don't build");
}

void SideBuilder::build_programs(Slot& reference, const BenchmarkChoice& selection) {
  require_own_outputs(candidate_);
  require_own_outputs(reference);
  std::optional<Step> own;
  if (reference.project && selection.ids.empty()) own = reference.build_targets({programs_target});
  build_candidate();
  const bool is_broken = own && !own->succeeded();
  const StandIns stand_ins = graft(reference, candidate_, selection, is_broken);
  // A target of the reference's may fail to build, as long as it builds with the candidate's own
  // files.
  for (const Target& target : is_broken ? reference.project->targets() : std::vector<Target>()) {
    const auto other = stand_ins.find({target.name, OwnFiles::candidates});
    if (other != stand_ins.end() && other->second.failure.empty()) continue;
    reference.build_targets({target.name})
        .require("the reference doesn't build", advice_for(reference));
  }
  refuse_users_sources(reference);
}

/// A file that the reference's build changed outside its slot must end as the candidate's.
void SideBuilder::restore_outside_files(const Slot& reference) {
  const BuildRecord& record = candidate_.record;
  const auto is_overwritten = [&](const auto& written) {
    const auto& [file, hash] = written;
    const auto own = record.written_outside.find(file);
    // CMake only reads a generated file that is already as it should be.
    return content_hash(file) == hash &&
           (own != record.written_outside.end()
                ? own->second != hash
                : record.used.opened.contains(file) && reference.has_run);
  };
  if (std::ranges::none_of(reference.record.written_outside, is_overwritten)) return;
  candidate_.record.recipe.clear();
  configure_as_user(candidate_, usable_preset(reference));
  build_candidate();
}

/// Shares the inputs that had to wait for the build: machine code, which a build should make itself
/// if it can, and the inputs that only the reference names. Returns notes.
std::vector<std::string> SideBuilder::share_the_rest(const Slot& reference) const {
  // The cases that CTest knows as tests were listed by the user's build.
  for (const std::string& name : os::list_folder(user_.project.specs)) {
    if (name.ends_with(".cases"))
      mirror_tree(Path(user_.project.specs) / name, candidate_.specs / name);
  }
  share_machine_code(inputs_, user_, candidate_);
  share_machine_code(inputs_, user_, reference);
  if (reference.project) {
    NamedPaths named;
    named.add_declared(spec::Catalog(reference.specs, {.record = [&](spec::Record& record) {
                                       record.value = reference.as_users(record.value);
                                     }}));
    const Inputs its_own(user_, named);
    share_data(its_own, user_, reference);
    share_machine_code(its_own, user_, reference);
  }
  Paths shared;
  for (const Paths* list : {&inputs_.data, &inputs_.packages, &inputs_.machine_code}) {
    std::ranges::copy_if(*list, std::inserter(shared, shared.end()), [&](const Path& input) {
      const Path place = place_of_input(input, reference);
      return os::exists(place) && !reference.record.made.contains(place) &&
             !reference.exported.files.contains(place);
    });
  }
  std::vector<std::string> notes;
  if (!shared.empty())
    notes.push_back(
        fmt::format("both sides use {}, which git doesn't track", names_from(user_.root, shared)));
  for (const auto& [side, slot] :
       {std::pair("reference", &reference), std::pair("candidate", &candidate_)}) {
    if (slot->too_large.empty()) continue;
    notes.push_back(
        fmt::format("the {} lacks {}, because a copy would take over a quarter of the free space",
                    side, names_from(user_.root, slot->too_large)));
  }
  return notes;
}

}  // namespace benchgate::reference
