#include "reference/counterpart.h"

#include <algorithm>

#include "model/text.h"
#include "os/file_tree.h"
#include "reference/slots/inputs.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

void require_usable(const Path& workload, const Side& candidate) {
  const std::string name = candidate.as_users(workload);
  if (!os::exists(workload)) fail("WORKLOAD names {}, which doesn't exist", name);
  if (lies_in(candidate.source, workload) || lies_in(candidate.build, workload)) {
    fail("WORKLOAD names {}, which holds the whole project, so both sides would be the same", name);
  }
}

}  // namespace

Counterpart::Counterpart(const Sides& sides, const std::string& id, OwnFiles own_files,
                         const Paths& workload)
    : side(sides.reference), sides_(sides) {
  if (sides.are_one_build()) return;
  across_ = side.paths_from(sides.candidate);
  const spec::Catalog declared(sides.candidate.specs);
  is_new_ = !side.declares(declared.header(id));
  Needs needs = NeedsFinder(declared).of(id);
  for (const Path& path : needs.workload) require_usable(path, sides.candidate);
  needs.workload.insert(workload.begin(), workload.end());

  const StandIns built = stand_ins_of(side);
  own_files = choose(needs, built, own_files);
  uses_candidates_declaration =
      is_new_ || has_workload(declared, id) || own_files == OwnFiles::candidates;
  if (uses_candidates_declaration) {
    const std::vector<Twins> own = take_programs(needs, built, own_files);
    if (!absence) use_candidates_declaration(declared, id, needs, own);
  } else if (!side.slot_folder.empty()) {
    remove_overlay(side);
  }

  const auto needed_of = [&](const std::map<std::string, Paths>& by_target) {
    Paths needed;
    for (const auto& [name, files] : by_target) {
      if (needs.targets.contains(name)) needed.insert(files.begin(), files.end());
    }
    return needed;
  };
  programs = needed_of(sides.programs);
  const Paths outside = needed_of(sides.outside_code);
  if (!outside.empty()) {
    remarks.push_back({sides.are_same_version ? Why::only_shared_code : Why::shared_code,
                       {names_from(sides.users.root, outside)}});
  }
}

/// Chooses whose own files the reference runs. If the programs build in only one of the two ways,
/// that way decides.
OwnFiles Counterpart::choose(const Needs& needs, const StandIns& built, OwnFiles wanted) {
  for (const std::string& program : needs.own_programs) {
    const auto second = built.find({program, OwnFiles::candidates});
    if (second == built.end() || wanted == OwnFiles::candidates) continue;
    const std::string& as_it_stands = built.at({program, OwnFiles::as_they_stand}).failure;
    if (!second->second.failure.empty()) {
      remarks.push_back({Why::only_as_they_stand, {second->second.failure}});
    } else if (!as_it_stands.empty()) {
      remarks.push_back({Why::only_candidates_files, {as_it_stands}});
      wanted = OwnFiles::candidates;
    } else {
      second_comparisons_files.insert(second->second.lent.begin(), second->second.lent.end());
    }
  }
  if (wanted == OwnFiles::candidates) second_comparisons_files.clear();
  return wanted;
}

/// Finds the reference's stand-in for each target. Returns those that are not grafted, each paired
/// with the candidate's file.
std::vector<Twins> Counterpart::take_programs(const Needs& needs, const StandIns& built,
                                              OwnFiles own_files) {
  std::vector<Twins> own;
  for (const auto& [name, target] : needs.targets) {
    if (target.file.empty()) continue;
    const Path place = across_.twin_of(target.file).value_or(Path());
    auto found = built.find({name, own_files});
    if (found == built.end() || !found->second.failure.empty())
      found = built.find({name, OwnFiles::as_they_stand});
    StandIn stand_in = found == built.end() ? StandIn{place} : found->second;
    if (stand_in.failure.empty() && !os::exists(stand_in.file))
      stand_in.failure = "it has not built the target " + name;
    if (!stand_in.failure.empty() && !absence) absence = failure(stand_in.failure);
    runs_own_target_ |= stand_in.has_own_code;
    lent_sources.merge(stand_in.lent);
    kept_sources_.merge(stand_in.kept);
    data_.merge(stand_in.data);
    if (stand_in.is_grafted) {
      side.grafted_programs[place] = stand_in.file;
    } else {
      own.push_back({target.file, stand_in.file});
    }
  }
  return own;
}

Paths Counterpart::paths_to_lend(const Needs& needs) const {
  const Side& candidate = sides_.candidate;
  Paths paths = needs.workload;
  for (const Paths* named : {&needs.named.data, &needs.named.programs, &data_}) {
    for (const Path& path : *named) {
      const auto twin = os::exists(path) ? across_.twin_of(path) : std::nullopt;
      if (!twin || os::holds_machine_code(path) || lies_in(candidate.source, real(path))) continue;
      const bool is_built = lies_in(real(path), candidate.build);
      if (is_built && os::is_folder(path)) continue;
      const bool is_input = needs.inputs.contains(path) || named == &data_;
      if (!os::exists(*twin) || (is_new_ && !is_built && is_input)) paths.insert(path);
    }
  }
  return paths;
}

void Counterpart::use_candidates_declaration(const spec::Catalog& declared, const std::string& id,
                                             const Needs& needs, std::vector<Twins> folders) {
  Paths borrowed = lent_sources;
  std::vector<Twins> replaced;
  for (const auto& [place, program] : side.grafted_programs) {
    replaced.push_back({program, place});
    lent_.insert(real(place));
  }
  for (const Path& path : paths_to_lend(needs)) {
    const auto twin = across_.twin_of(path);
    if (!twin || lies_in_any(real(*twin), lent_)) continue;
    // Nothing is copied into a build directory that the user named.
    if (side.slot_folder.empty()) folders.push_back({path, path});
    lent_.insert(real(side.slot_folder.empty() ? path : *twin));
    for (const Twins& place : differing_places(path, *twin)) {
      borrowed.insert(path);
      // A link that git tracks may lead out of the slot.
      if (lies_in(real(place.to.parent_path()), side.slot_folder)) replaced.push_back(place);
    }
  }
  if (!side.slot_folder.empty()) {
    overlay_.emplace(side, replaced);
    for (const std::string& its_id : {id, declared.header(id).suite + ".suite"}) {
      os::make_folders(across_.twin_of(declared.header(its_id).binary_dir).value_or("."));
    }
  }
  folders.insert(folders.end(), across_.folders().begin(), across_.folders().end());
  Side running = side;
  if (side.slot_folder.empty()) running.paths = PathMap(folders);
  spec::Adaptation adaptation = running.adaptation();
  // Every path must move, also one that is yet to be written.
  adaptation.record = [paths = PathMap(std::move(folders))](spec::Record& record) {
    if (record.key != lowercase(record.key) || record.key.ends_with("_dir") ||
        record.key.ends_with("_file")) {
      record.value = paths.moved(record.value, always);
    }
  };
  side.project.emplace(declared.specs, std::move(adaptation));

  const std::string from_candidate =
      borrowed.empty() ? "declaration" : names_from(sides_.candidate.source, borrowed);
  remarks.push_back(
      kept_sources_.empty()
          ? Reason{Why::todays_benchmark, {from_candidate}}
          : Reason{Why::own_sources_ran,
                   {names_from(sides_.candidate.source, kept_sources_), from_candidate}});
}

Reason Counterpart::failure(const std::string& cause) const {
  return {is_new_ ? Why::cannot_run_there : Why::reference_failed, {cause}};
}

void Counterpart::require_own_code(const Footprint& footprint, const Side& other,
                                   measure::Executor& executor) const {
  try {
    Footprint its_own = footprint;
    std::erase_if(its_own.of_run.opened,
                  [&](const Path& file) { return lies_in_any(file, lent_); });
    require_own_files(its_own, other, sides_.users, programs, executor);
  } catch (const Error& error) {
    // Adding a benchmark must not fail the run for how an older commit works.
    if (is_new_) throw ReferenceFailed(error.what());
    throw;
  }
  if (!uses_candidates_declaration || runs_own_target_ || footprint.source->as<Summed>()) return;
  if (std::ranges::none_of(footprint.of_run.opened, [&](const Path& file) {
        return os::is_regular_file(file) && lies_in_any(file, {side.tree, side.build}) &&
               !lies_in_any(file, lent_) && !lies_in(file, side.build / "benchgate") &&
               !is_current_copy(file, side.as_users(file));
      })) {
    throw ReferenceFailed("it uses none of the reference's code, and would only meet itself");
  }
}

}  // namespace benchgate::reference
