#include "run/whole_run.h"

#include <algorithm>
#include <set>

#include "os/system.h"
#include "reference/tools/git.h"
#include "spec/catalog.h"

namespace benchgate::run {
namespace {

class PartJoiner {
 public:
  PartJoiner(const spec::Catalog& project, const results::RunFolder& folder)
      : project_(project), folder_(folder), keys_(folder.keys()) {}

  /// Adds what is stored under the key; `id` is the spec whose line it leads to.
  void add(const std::string& key, const std::string& id = "") {
    if (!std::ranges::binary_search(keys_, key)) return;
    Results part = folder_.load(key).value_or(Results());
    if (!id.empty()) {
      const Location location = locator_.locate(project_.header(id));
      for (Figure& figure : part.figures) figure.location = location;
      for (GuardResult& guard : part.guards) guard.location = location;
    }
    if (!part.against.empty()) results_.against = part.against;
    if (!part.origin.yardstick.empty()) results_.origin.yardstick = part.origin.yardstick;
    if (!part.origin.compiler.empty()) results_.origin.compiler = part.origin.compiler;
    // Every test of a suite reports the same missing baseline.
    std::erase_if(part.problems, [&](const Problem& problem) {
      return !problems_.insert(problem.suite + '\n' + problem.name).second;
    });
    results_.append(std::move(part));
  }

  void add_benchmark(const std::string& id) {
    add(results::benchmark_key(id), id);
    const auto next = std::ranges::upper_bound(keys_, id);
    if (next == keys_.end() || !next->starts_with(id)) return;
    for (const std::string& name : project_.cases(id)) add(results::benchmark_key(id, name), id);
  }

  Results take() { return std::move(results_); }

 private:
  const spec::Catalog& project_;
  const results::RunFolder& folder_;
  std::vector<std::string> keys_;
  std::set<std::string> problems_;
  spec::Locator locator_;
  Results results_;
};

}  // namespace

Results collect_run(const spec::Catalog& project, const results::RunFolder& folder) {
  PartJoiner joiner(project, folder);
  joiner.add(results::reference_key);
  for (const Project::Suite& suite : project.suites) {
    joiner.add(results::skip_key(suite.name));
    joiner.add(results::setup_key(suite.name));
    for (const std::string& id : suite.guard_ids) joiner.add(id, id);
    for (const IndexEntry& entry : project.index(suite.name)) {
      joiner.add_benchmark(entry.id);
    }
    joiner.add(results::teardown_key(suite.name));
  }
  Results results = joiner.take();
  results.origin.machine = os::machine_description();
  results.origin.config = project.config;
  const reference::WorkTree tree = reference::work_tree_around(project.source_dir);
  results.commit = tree.commit;
  results.dirty = tree.dirty;
  results.append({.notes = tree.notes});
  results.unix_time = os::unix_time();
  return results;
}

std::optional<Results> latest_run(const std::string& build_folder) {
  const auto latest = results::RunFolder::latest(build_folder);
  if (!latest) return std::nullopt;
  const auto& [folder, project] = *latest;
  if (auto reported = folder.load(results::final_key)) return reported;
  return collect_run(project, folder);
}

}  // namespace benchgate::run
