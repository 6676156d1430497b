#include "run/collection.h"

#include <algorithm>
#include <set>

#include "os/system.h"
#include "run/git.h"
#include "run/locations.h"
#include "store/spec_files.h"

namespace benchgate::run {
namespace {

class Collector {
 public:
  Collector(const Project& project, const RunFolder& folder)
      : project_(project), folder_(folder), keys_(folder.keys()) {
    std::ranges::sort(keys_);
  }

  /// Adds what is stored under the key; `id` is the spec whose line it leads to.
  void add(const std::string& key, const std::string& id = "") {
    if (!std::ranges::binary_search(keys_, key)) return;
    Results part = folder_.load(key).value_or(Results());
    if (!id.empty()) {
      const Location location = locator_.locate(store::load_header(project_.specs, id));
      for (Figure& figure : part.figures) figure.location = location;
      for (GuardResult& guard : part.guards) guard.location = location;
    }
    if (!part.against.empty()) results_.against = part.against;
    if (!part.origin.compiler.empty()) results_.origin.compiler = part.origin.compiler;
    // Every test of a suite reports the same missing baseline.
    std::erase_if(part.problems, [&](const Problem& problem) {
      return !problems_.insert(problem.suite + '\n' + problem.name).second;
    });
    results_.append(std::move(part));
  }

  void add_benchmark(const std::string& id) {
    add(benchmark_key(id), id);
    const auto next = std::ranges::upper_bound(keys_, id);
    if (next == keys_.end() || !next->starts_with(id)) return;
    for (const std::string& name : store::load_cases(project_, id))
      add(benchmark_key(id, name), id);
  }

  Results take() { return std::move(results_); }

 private:
  const Project& project_;
  const RunFolder& folder_;
  std::vector<std::string> keys_;
  std::set<std::string> problems_;
  Locator locator_;
  Results results_;
};

}  // namespace

Results collect_run(const Project& project, const RunFolder& folder) {
  Collector collector(project, folder);
  collector.add(reference_key);
  for (const Project::Suite& suite : project.suites) {
    collector.add(setup_key(suite.name));
    for (const std::string& id : suite.guard_ids) collector.add(id, id);
    for (const IndexEntry& entry : store::load_index(project, suite.name)) {
      collector.add_benchmark(entry.id);
    }
    collector.add(teardown_key(suite.name));
  }
  Results results = collector.take();
  results.origin.machine = os::machine_description();
  results.origin.config = project.config;
  results.commit = find_commit(project.source_dir, "HEAD").value_or("");
  results.unix_time = os::unix_time();
  return results;
}

}  // namespace benchgate::run
