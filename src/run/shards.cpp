#include "run/shards.h"

#include <map>
#include <set>

#include "run/sums.h"
#include "store/portable_name.h"
#include "store/spec_files.h"

namespace benchgate::run {
namespace {

std::multimap<std::string, std::string> ties_in(const Project& project, const std::string& suite) {
  std::multimap<std::string, std::string> ties;
  for (const IndexEntry& entry : store::load_index(project, suite)) {
    if (!entry.linked) continue;
    const BenchmarkSpec benchmark = store::load_benchmark(project, entry.id);
    std::vector<std::string> others = benchmark.depends;
    for (const Source& source : benchmark.sources) {
      if (source.kind != Source::Kind::sum) continue;
      for (const BenchmarkSpec& part : parts_of(project, suite, source))
        others.push_back(part.name);
    }
    for (const std::string& other : others) {
      ties.emplace(entry.name, other);
      ties.emplace(other, entry.name);
    }
  }
  return ties;
}

}  // namespace

int shard_of(const Project& project, const BenchmarkSpec& benchmark, const std::string& case_name,
             int count) {
  const auto ties = ties_in(project, benchmark.suite);
  std::set<std::string> group = {benchmark.name};
  for (std::vector<std::string> pending = {benchmark.name}; !pending.empty();) {
    const auto [first, last] = ties.equal_range(pending.back());
    pending.pop_back();
    for (auto tie = first; tie != last; ++tie) {
      if (group.insert(tie->second).second) pending.push_back(tie->second);
    }
  }
  const std::string name = *group.begin() + (group.size() == 1 ? '/' + case_name : "/");
  // The low bits of FNV follow those of the characters, so the high ones are folded in.
  const std::uint64_t hash = store::stable_hash(benchmark.suite + '.' + name);
  return static_cast<int>((hash ^ (hash >> 32)) % static_cast<std::uint64_t>(count)) + 1;
}

}  // namespace benchgate::run
