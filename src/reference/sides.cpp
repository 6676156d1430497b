#include "reference/sides.h"

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "os/process_tree.h"
#include "os/system.h"
#include "reference/choice.h"
#include "reference/slots/control.h"
#include "reference/slots/side_builder.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

constexpr Milliseconds slow_build{5000};

struct Built {
  Sides sides;
  std::string label;
  /// The messages of the commits that the reference lacks.
  std::string messages;
  std::vector<std::string> notes;
};

/// A test runs in its own directory, so a relative path is tried from where a user might mean it.
std::optional<Path> build_directory_named(const spec::Catalog& project, const std::string& name) {
  for (const Path base :
       {os::environment("PWD").value_or("."), project.source_dir, project.binary_dir}) {
    if (os::exists(base / name / "CMakeCache.txt")) return real(base / name);
  }
  return std::nullopt;
}

Side side_of(const Project& project) {
  const bool in_git = find_commit(project.source_dir, "HEAD").has_value();
  return {.tree = real(in_git ? repository_root(project.source_dir) : project.source_dir),
          .source = real(project.source_dir),
          .build = real(project.binary_dir),
          .specs = project.specs};
}

PathMap paths_to_build(const UserBuild& user, const Project& other, const Path& its_tree) {
  std::vector<Twins> folders = {{user.project.source_dir, other.source_dir},
                                {user.project.binary_dir, other.binary_dir}};
  if (its_tree != real(other.source_dir)) folders.push_back({user.spelt_root, its_tree});
  for (const auto& [name, entry] : read_cache(other.binary_dir)) {
    const auto in_candidate = output_folder(name, {.value = value_in(user.cache, name)});
    const auto in_reference = output_folder(name, entry);
    if (in_candidate && in_reference) folders.push_back({*in_candidate, *in_reference});
  }
  // The other build's own paths stay, even where they lie in the user's folders.
  folders.push_back({other.source_dir, other.source_dir});
  folders.push_back({other.binary_dir, other.binary_dir});
  return PathMap(std::move(folders));
}

Built adopt_build_directory(const Request& request, const UserBuild& user, const Path& build) {
  const spec::Catalog& project = user.project;
  Built built = {{.reference = {.build = build}, .candidate = side_of(project)}, build};
  const auto other = spec::Catalog::of_build(build, project.config);
  if (!other) return built;
  if (real(other->binary_dir) != build) {
    fail(
        "BENCHGATE_AGAINST: {} is a copy of {}, and its benchmarks would run the original's "
        "programs; configure and build the reference in place, or name a git ref",
        built.label, other->binary_dir);
  }
  if (lowercase(other->config) != lowercase(project.config) && request.strict != false) {
    fail(
        "BENCHGATE_AGAINST: {} is a {} build, and the candidate is {}; BENCHGATE_STRICT=0 compares "
        "them "
        "all the same",
        built.label, other->config, project.config);
  }
  Side& reference = built.sides.reference = side_of(*other);
  reference.paths = paths_to_build(user, *other, reference.tree);
  built.notes = differing_options(reference, built.sides.candidate, {});
  if (build == user.build) {
    built.notes.emplace_back("the reference is this build itself, so only noise can differ");
  } else if (other->source_dir == project.source_dir) {
    built.notes.emplace_back("the reference shares this source tree, so only built files differ");
  }
  const auto commit = find_commit(other->source_dir, "HEAD");
  if (commit && find_commit(project.source_dir, *commit)) {
    built.messages = messages_since(project.source_dir, *commit);
  }
  return built;
}

/// Names the run that holds a pair of slots, and the process that ends with it.
std::string claim_of(const results::RunFolder& run) {
  return run.file("") + '\n' + results::RunFolder::owner();
}

bool is_held_by(const Path& slots, const results::RunFolder& run) {
  return os::try_read(slots / "claim").value_or("").starts_with(run.file("") + '\n');
}

/// Runs that overlap in one build directory each have a pair of slots. This takes the first pair
/// that no other run holds, and removes the other free pairs.
Path claim_slots(const Path& build, const results::RunFolder& run) {
  const Path parent = build / "benchgate";
  const auto is_free = [&](const Path& slots) {
    const std::string claim = os::try_read(slots / "claim").value_or("");
    return is_held_by(slots, run) || !os::still_runs(claim.substr(claim.rfind('\n') + 1));
  };
  Path chosen = parent / "sides";
  for (int number = 2; !is_free(chosen); ++number)
    chosen = parent / fmt::format("sides-{}", number);
  for (const std::string& name : os::list_folder(parent)) {
    if (name.starts_with("sides-") && parent / name != chosen && is_free(parent / name))
      os::remove_all(parent / name);
  }
  os::write_file(chosen / "claim", claim_of(run));
  return chosen;
}

std::map<std::string, Paths> outside_code_of(const Slot& candidate) {
  std::map<std::string, Paths> of_each;
  for (const auto& [name, target] : candidate.model.closure_of(programs_target)) {
    Paths files = target->sources;
    for (const Path& file : target->compiled()) {
      if (lies_in(file, candidate.slot_folder)) files.insert(real(file));
    }
    std::erase_if(files, [&](const Path& file) { return lies_in(file, candidate.slot_folder); });
    if (!files.empty()) of_each[name] = std::move(files);
  }
  std::map<std::string, Paths> with_libraries;
  for (const Target& target :
       of_each.empty() ? std::vector<Target>() : candidate.project->targets()) {
    for (const auto& [name, unused] : candidate.model.closure_of(target.name)) {
      if (of_each.contains(name))
        with_libraries[target.name].insert(of_each[name].begin(), of_each[name].end());
    }
  }
  return with_libraries;
}

Built build_in_slots(const Request& request, const UserBuild& user, ReferenceChoice& choice) {
  const Path slots = claim_slots(user.build, request.folder);
  SideBuilder builder(user, slots / "b", request.cmake_arguments, request.time);
  Slot reference = builder.slot_in(slots / "a");
  std::vector<std::string> notes =
      builder.build(reference, std::bind_front(&ReferenceChoice::beside, &choice));
  const Slot& candidate = builder.candidate();
  const std::string& folder = user.project.source_dir;
  choice.remember(candidate.exported.revision);
  const Revision& revision = reference.exported.revision;
  if (revision.trees.empty() && find_commit(folder, "HEAD") == revision.commit) {
    notes.emplace_back(work_tree_around(folder).dirty
                           ? "the reference is this commit without your uncommitted changes"
                           : "the reference is this commit, and no tracked file has changed since");
  }
  if (const Milliseconds twice = std::min(reference.time_building, candidate.time_building);
      twice > slow_build && !find_ccache()) {
    notes.push_back(
        fmt::format("install ccache, and a file that both sides have is compiled once: "
                    "here that would have saved up to {:.0f} s",
                    twice.count() / 1000));
  }
  const Path presets = "CMakePresets.json";
  if (value_in(user.cache, "_BENCHGATE_PRESET").empty() && os::exists(candidate.source / presets) &&
      !have_same_bytes(candidate.source / presets, reference.source / presets)) {
    notes.emplace_back(
        "CMakePresets.json has changed, but both sides have your options, since your build was not "
        "configured with --preset");
  }
  return {{.reference = reference,
           .candidate = candidate,
           .outside_code = outside_code_of(candidate),
           .programs = candidate.programs(),
           .are_same_version = request.cmake_arguments.empty() &&
                               reference.exported.content == candidate.exported.content},
          choice.label,
          messages_since(folder, revision.commit),
          notes};
}

Built provide_sides(const Request& request) {
  const spec::Catalog& project = request.project;
  // A git ref wins over a folder of the same name.
  const auto folder = find_commit(project.source_dir, request.against)
                          ? std::nullopt
                          : build_directory_named(project, request.against);
  std::optional<ReferenceChoice> choice;
  if (!folder) choice.emplace(project, request.against);
  const os::FileLock lock(project.binary_dir + "/benchgate/reference.lock");
  const std::string tests = declared_tests(project);
  if (folder) request.time.tell("building your programs");
  const UserBuild user = UserBuild::up_to_date(project, folder.has_value());
  if (declared_tests(user.project) != tests) {
    fail(
        "the build was out of date, and now declares other tests than CTest has read; run ctest "
        "again");
  }
  Built built = choice ? build_in_slots(request, user, *choice)
                       : adopt_build_directory(request, user, folder.value_or(""));
  built.sides.users = UsersFiles::of(user);
  return built;
}

std::string state_file(const Request& request) { return request.folder.file("sides.state"); }

/// Stores all that a benchmark's test needs of the sides, so that no test has to ask CMake or read
/// the list of all benchmarks.
void write_state(const Request& request, const Built& built) {
  const Sides& sides = built.sides;
  std::vector<spec::Record> state;
  const auto add = [&](const std::string& part, const std::vector<spec::Record>& records) {
    state.push_back({"part", part});
    state.insert(state.end(), records.begin(), records.end());
  };
  add("reference", sides.reference.records());
  add("candidate", sides.candidate.records());
  add("users", sides.users.records());
  add("change", {{"messages", replace_all(built.messages, "\x1E", "")}});
  if (sides.are_same_version) state.push_back({"same_version", ""});
  for (const auto& [target, files] : sides.outside_code) {
    state.push_back({"target", target});
    for (const Path& file : files) state.push_back({"outside", file});
  }
  for (const auto& [target, files] : sides.programs) {
    state.push_back({"target", target});
    for (const Path& file : files) state.push_back({"program", file});
  }
  os::write_file(state_file(request), spec::format_records(state));
}

Sides read_state(const Request& request, const Results& built) {
  if (built.failed()) throw Error(built.problems[0].message);
  const std::vector<spec::Layer> parts =
      spec::layers_from(spec::read_records(state_file(request)), "part");
  const spec::Layer& change = parts.at(3);
  std::vector<std::string> reported_already;
  Sides sides = {.reference = Side::from_records(parts[0]),
                 .candidate = Side::from_records(parts[1]),
                 .users = UsersFiles::from_records(parts[2]),
                 .acceptances = judge::parse_acceptances(change.text("messages"), reported_already),
                 .are_same_version = change.has("same_version")};
  for (const spec::Layer& target : spec::layers_from(change.records, "target")) {
    for (const std::string& file : target.all("outside"))
      sides.outside_code[target.text("target")].insert(file);
    for (const std::string& file : target.all("program"))
      sides.programs[target.text("target")].insert(file);
  }
  return sides;
}

std::string compiler_of(const Side& side) {
  const spec::Catalog project(side.specs);
  return project.suites.empty() ? "" : project.suite_layer(project.suites[0].name).text("compiler");
}

}  // namespace

Results build_sides(const Request& request) {
  Results results = {.against = request.against};
  request.folder.store(results::reference_key,
                       {.problems = {{"", "reference", "the runner was killed while it built"}}});
  const Milliseconds start = os::monotonic_time();
  try {
    const Built built = provide_sides(request);
    results.against = built.label;
    results.notes = built.notes;
    judge::parse_acceptances(built.messages, results.notes);
    if (built.sides.reference.specs.empty()) {
      results.notes.push_back(fmt::format(
          "the reference, {}, declares no benchmarks, so the candidate's are used there",
          built.label));
    } else if (const std::string of_reference = compiler_of(built.sides.reference),
               of_candidate = compiler_of(built.sides.candidate);
               !of_reference.empty() && !of_candidate.empty() && of_reference != of_candidate) {
      results.notes.push_back(
          fmt::format("the reference was built with {}, and the candidate with {}", of_reference,
                      of_candidate));
    }
    write_state(request, built);
  } catch (const Error& error) {
    results.problems.push_back({"", "reference", error.what()});
  }
  // Whatever is not CMake's configuring, such as checking out, counts as building.
  results.time_spent = std::exchange(request.time.spent, {});
  results.time_spent[building] = os::monotonic_time() - start - results.time_spent[configuring];
  request.folder.store(results::reference_key, results);
  return results;
}

Sides require_sides(const Request& request) {
  const auto stored = request.folder.load(results::reference_key);
  Sides sides = read_state(request, stored ? *stored : build_sides(request));
  // A run that can't see this one's processes, as from another container, may have taken the slots.
  if (const Path& slot_folder = sides.reference.slot_folder;
      !slot_folder.empty() && !is_held_by(slot_folder.parent_path(), request.folder)) {
    sides = read_state(request, build_sides(request));
  }
  sides.reference.load(request.folder.file("a"));
  sides.candidate.load(request.folder.file("b"));
  return sides;
}

Side lone_side(const spec::Catalog& project, const results::RunFolder& folder) {
  Side side = {.specs = project.specs};
  side.load(folder.file("b"));
  return side;
}

}  // namespace benchgate::reference
