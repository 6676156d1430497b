#include "reference/reference.h"

#include <algorithm>
#include <set>

#include "model/error.h"
#include "model/text.h"
#include "reference/adaptation.h"
#include "reference/commit_build.h"
#include "reference/git.h"
#include "reference/homes.h"
#include "reference/shared_inputs.h"
#include "spec/records.h"

namespace benchgate::reference {
namespace {

struct BuiltReference {
  std::string build;
  std::string label;
  std::string messages;
  std::vector<std::string> notes;
  /// The candidate's folders and the reference's.
  std::vector<Twins> folders;
  /// For a commit: its home, and what that must hold.
  std::string home;
  std::string identity;
};

/// A test runs in its own directory, so a relative path is tried from where a user might mean it.
std::optional<std::string> build_directory_named(const spec::Catalog& project,
                                                 const std::string& name) {
  for (const std::string& base :
       {os::environment("PWD").value_or("."), project.source_dir, project.binary_dir}) {
    const std::string folder = os::resolve(base, name);
    if (os::exists(folder + "/CMakeCache.txt")) return os::real_path(folder);
  }
  return std::nullopt;
}

std::vector<Twins> twins_in_build(const Candidate& candidate, const Project& other) {
  std::vector<Twins> folders = {{candidate.project.source_dir, other.source_dir},
                                {candidate.project.binary_dir, other.binary_dir}};
  if (find_commit(candidate.project.source_dir, "HEAD") && find_commit(other.source_dir, "HEAD")) {
    folders.push_back(
        {repository_root(candidate.project.source_dir), repository_root(other.source_dir)});
  }
  for (const auto& [name, entry] : read_cache(other.binary_dir)) {
    const auto ours = output_folder(name, {.value = value_in(candidate.cache, name)});
    const auto theirs = output_folder(name, entry);
    if (ours && theirs) folders.push_back({*ours, *theirs});
  }
  // The reference's own paths stay, even where they lie in the candidate's folders.
  folders.push_back({other.source_dir, other.source_dir});
  folders.push_back({other.binary_dir, other.binary_dir});
  return folders;
}

BuiltReference adopt_build_directory(const Request& request, const Candidate& candidate,
                                     const std::string& build) {
  const spec::Catalog& project = candidate.project;
  BuiltReference reference = {build, build};
  const auto other = spec::Catalog::of_build(build, project.config);
  if (!other) return reference;
  if (os::real_path(other->binary_dir) != build) {
    fail(
        "BENCHGATE_AGAINST: {} is a copy of {}, and its benchmarks would run the original's "
        "programs; configure and build the old version in place, or name a git ref",
        build, other->binary_dir);
  }
  if (lowercase(other->config) != lowercase(project.config) && request.strict != false) {
    fail(
        "BENCHGATE_AGAINST: {} is a {} build, and this run is {}; BENCHGATE_STRICT=0 compares them "
        "all the same",
        build, other->config, project.config);
  }
  if (build == os::real_path(project.binary_dir)) {
    reference.notes.emplace_back("the reference is this build itself, so only noise can differ");
  } else if (other->source_dir == project.source_dir) {
    reference.notes.emplace_back(
        "the reference shares this source tree, so only built files differ");
  }
  const auto commit = find_commit(other->source_dir, "HEAD");
  if (commit && find_commit(project.source_dir, *commit)) {
    reference.messages = messages_since(project.source_dir, *commit);
  }
  reference.folders = twins_in_build(candidate, *other);
  return reference;
}

BuiltReference provide_commit(const Request& request, const Candidate& candidate,
                              const ReferenceCommit& named) {
  const spec::Catalog& project = candidate.project;
  const std::string& commit = named.hash;
  const std::string identity = identity_of(project, commit, request.cmake_arguments);
  const Home home = choose_home(project.binary_dir, identity, request.folder);
  const Workspace workspace(candidate, repository_root(project.source_dir), home.folder);
  BuiltReference reference = {.build = workspace.build,
                              .label = named.label,
                              .messages = messages_since(project.source_dir, commit),
                              .folders = workspace.paths.folders(),
                              .home = home.folder,
                              .identity = identity};
  if (!home.in_use) {
    vacate_home(home.folder);
    reference.notes = build_commit(workspace, {commit, request.cmake_arguments, identity});
  }
  occupy_home(home.folder, identity, request.folder);
  if (find_commit(project.source_dir, "HEAD") == commit) {
    reference.notes.emplace_back(
        work_tree_around(project.source_dir).dirty
            ? "the reference is this commit without your uncommitted changes"
            : "the reference is this commit, and no tracked file has changed since");
  }
  return reference;
}

std::string state_file(const Request& request) { return request.folder.file("reference.state"); }
std::string index_folder(const Request& request) { return request.folder.file("products"); }

BuiltReference provide_reference(const Request& request) {
  const spec::Catalog& project = request.project;
  // A folder that happens to have a branch's name is not meant.
  const auto folder = find_commit(project.source_dir, request.against)
                          ? std::nullopt
                          : build_directory_named(project, request.against);
  const auto commit =
      folder ? ReferenceCommit() : require_commit(project.source_dir, request.against);
  const os::FileLock lock(project.binary_dir + "/benchgate/reference.lock");
  const Candidate candidate = up_to_date_candidate(project, index_folder(request));
  return folder ? adopt_build_directory(request, candidate, *folder)
                : provide_commit(request, candidate, commit);
}

/// All that a benchmark's test needs, so that none has to read a list of them all.
void write_state(const Request& request, const BuiltReference& built,
                 const std::optional<spec::Catalog>& theirs) {
  std::vector<spec::Record> state = {{"build", built.build},
                                     {"messages", replace_all(built.messages, "\x1E", "")},
                                     {"home", built.home},
                                     {"identity", built.identity}};
  if (const std::string& source = request.project.source_dir; find_commit(source, "HEAD")) {
    state.push_back({"root", os::real_path(repository_root(source))});
  }
  for (const auto& [from, to] : built.folders)
    state.insert(state.end(), {{"from", from}, {"to", to}});
  for (const Project::Suite& suite : request.project.suites) {
    if (!theirs) break;
    std::set<std::string> declared;
    for (const IndexEntry& entry : theirs->index(suite.name)) declared.insert(entry.id);
    for (const IndexEntry& entry : request.project.index(suite.name)) {
      if (!declared.contains(entry.id) && os::exists(os::resolve(theirs->specs, entry.id))) {
        state.push_back({"stale", entry.id});
      }
    }
  }
  os::write_file(state_file(request), spec::format_records(state));
}

std::string compiler_of(const spec::Catalog& project) {
  return project.suites.empty() ? "" : project.suite_layer(project.suites[0].name).text("compiler");
}

spec::Layer state_after(const Request& request, const Results& built) {
  if (built.failed()) throw Error(built.problems[0].message);
  return {spec::read_records(state_file(request))};
}

}  // namespace

bool Reference::declares(const std::string& id) const {
  // An id is made from the names of the suite and the benchmark alone.
  return project && os::exists(os::resolve(project->specs, id)) &&
         std::ranges::count(stale_ids, id) == 0;
}

spec::Catalog Reference::as_written() const {
  const auto move_back = [back = paths.reversed()](spec::Record& record) {
    // A path that climbs out of a folder, such as <source>/../data, has no twin.
    for (const auto& [theirs, ours] : back.folders()) {
      record.value = replace_all(record.value, theirs + "/../", ours + "/../");
    }
    record.value = back.moved(record.value, always);
  };
  return spec::Catalog(project.value().specs, {.record = move_back});
}

Results build_reference(const Request& request) {
  Results results = {.against = request.against};
  request.folder.store(results::reference_key,
                       {.problems = {{"", "reference", "the runner was killed while it built"}}});
  try {
    const BuiltReference built = provide_reference(request);
    results.against = built.label;
    results.notes = built.notes;
    judge::parse_acceptances(built.messages, results.notes);
    const auto theirs = spec::Catalog::of_build(built.build, request.project.config);
    if (!theirs) {
      results.notes.push_back(fmt::format(
          "the reference, {}, declares no benchmarks, so today's are used there", built.label));
    } else if (const std::string old = compiler_of(*theirs), now = compiler_of(request.project);
               !old.empty() && !now.empty() && old != now) {
      results.notes.push_back(
          fmt::format("the reference was built with {}, and this run with {}", old, now));
    }
    write_state(request, built, theirs);
  } catch (const Error& error) {
    results.problems.push_back({"", "reference", error.what()});
  }
  request.folder.store(results::reference_key, results);
  return results;
}

Reference require_reference(const Request& request) {
  const auto stored = request.folder.load(results::reference_key);
  spec::Layer state = state_after(request, stored ? *stored : build_reference(request));
  // A run that can't see this one's processes, as from another container, may have taken the home.
  if (!state.text("home").empty() && !home_holds(state.text("home"), state.text("identity"))) {
    state = state_after(request, build_reference(request));
  }
  std::vector<Twins> folders;
  for (const auto& [key, value] : state.records) {
    if (key == "from") folders.push_back({value});
    if (key == "to") folders.back().to = value;
  }
  const std::string build = state.text("build");
  std::vector<std::string> reported_already;
  const std::string home = state.text("home");
  const ProgramsInPlace in_place = ProgramsInPlace::of(home);
  Reference reference = {
      .acceptances = judge::parse_acceptances(state.text("messages"), reported_already),
      .stale_ids = state.all("stale"),
      .root = state.text("root"),
      .home = home.empty() ? "" : os::real_path(home),
      .build = build,
      .maybe_built = in_place.maybe_built,
      .in_place = in_place.twins};
  if (os::real_path(build) != os::real_path(request.project.binary_dir)) {
    reference.product_index = index_folder(request);
  }
  reference.paths = PathMap(std::move(folders));
  reference.project = spec::Catalog::of_build(build, request.project.config,
                                              adaptation_to(reference.paths, in_place.twins));
  return reference;
}

}  // namespace benchgate::reference
