#include "results/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

#include "baseline/yardstick.h"
#include "model/text.h"
#include "model/timeline.h"

namespace benchgate::results {
namespace {

void check_shard_numbers(const std::vector<ShardResults>& shards,
                         std::vector<std::string>& faults) {
  const auto numbered = std::ranges::find_if(
      shards, [](const ShardResults& one) { return one.results.shard.has_value(); });
  if (numbered == shards.end()) return;
  const int count = numbered->results.shard.value_or(Shard()).count;
  std::map<int, std::string> files;
  for (const auto& [file, results] : shards) {
    const auto shard = results.shard;
    if (!shard || shard->count != count || shard->index < 1 || shard->index > count) {
      faults.push_back(fmt::format(
          "{} is not one of {} shards: give every job the same BENCHGATE_SHARD=<job>/<count>", file,
          count));
    } else if (const auto [other, is_new] = files.try_emplace(shard->index, file); !is_new) {
      faults.push_back(fmt::format("{} and {} overlap: both are shard {}/{}", other->second, file,
                                   shard->index, count));
    }
  }
  std::vector<std::string> missing;
  for (int index = 0; index < count && missing.size() < 5; ++index) {
    if (!files.contains(index + 1)) missing.push_back(fmt::format("{}/{}", index + 1, count));
  }
  if (!missing.empty()) {
    faults.push_back(fmt::format("missing shard {}: its job gave no results.json",
                                 first_few(missing, count - files.size())));
  }
}

/// The distinct values that the shards have for one field, the empty one aside.
template <typename Field>
std::vector<std::string> distinct_values(const std::vector<ShardResults>& shards, Field field) {
  std::vector<std::string> values;
  for (const ShardResults& shard : shards) {
    const std::string& value = field(shard.results);
    if (!value.empty() && std::ranges::find(values, value) == values.end()) values.push_back(value);
  }
  std::ranges::sort(values);
  return values;
}

std::string other_side_in_words(const Results& results) {
  return results.against.empty() ? "the baseline file" : results.against;
}

/// Empty for a file from before modes and overrides were recorded, which matches any.
std::string limits_in_words(const Results& results) {
  std::vector<std::string> settings;
  settings.reserve(results.overrides.size());
  for (const auto& [name, value] : results.overrides) {
    settings.push_back(fmt::format("{}={}", name, value));
  }
  return settings.empty() && results.mode ? "as declared" : join(settings, " ");
}

void merge_descriptions(const std::vector<ShardResults>& shards, Results& merged,
                        std::vector<std::string>& faults) {
  const auto one_of = [&](std::string_view what, auto field) {
    const auto values = distinct_values(shards, field);
    if (values.size() > 1)
      faults.push_back(fmt::format("the shards differ in their {}: {}", what, join(values, ", ")));
    return values.empty() ? "" : values.front();
  };
  merged.commit = one_of("commit", std::mem_fn(&Results::commit));
  merged.origin.config =
      one_of("configuration", [](const Results& one) { return one.origin.config; });
  one_of("reference", other_side_in_words);
  one_of("tolerances", limits_in_words);
  merged.mode = parse_mode(one_of("mode", [](const Results& one) {
    return std::string(one.mode ? to_string(*one.mode) : "");
  }));
  merged.against = join(distinct_values(shards, std::mem_fn(&Results::against)), " + ");
  merged.origin.compiler =
      join(distinct_values(shards, [](const Results& one) { return one.origin.compiler; }), " + ");
  // A mixed run is a kind of its own, so that no machine takes another's times as its baseline.
  const auto machines =
      distinct_values(shards, [](const Results& one) { return one.origin.machine; });
  merged.origin.machine = join(machines, " + ");
  if (machines.size() > 1)
    merged.notes.emplace_back("the shards ran on different kinds of machine");
  for (const auto& [file, results] : shards) {
    merged.unix_time = std::max(merged.unix_time, results.unix_time);
    merged.dirty |= results.dirty;
    merged.overrides.insert(results.overrides.begin(), results.overrides.end());
    merged.origin.yardstick =
        baseline::faster_of(merged.origin.yardstick, results.origin.yardstick);
  }
}

void merge_figures(std::vector<ShardResults>& shards, Results& merged,
                   std::vector<std::string>& faults) {
  std::unordered_map<std::string, std::pair<std::size_t, const std::string*>> owners;
  for (auto& [file, results] : shards) {
    std::map<std::string, std::vector<std::string>> shared_with;
    for (Figure& figure : results.figures) {
      const auto [entry, is_new] =
          owners.try_emplace(figure_key(figure), merged.figures.size(), &file);
      if (is_new) {
        merged.figures.push_back(std::move(figure));
        continue;
      }
      // Every shard may report a row that is gone, or take another shard's row for gone.
      if (figure.verdict == Verdict::gone) continue;
      auto& [place, owner] = entry->second;
      Figure& kept = merged.figures[place];
      if (kept.verdict != Verdict::gone) shared_with[*owner].push_back(figure.name());
      if (kept.verdict == Verdict::gone || figure.failed()) {
        kept = std::move(figure);
        owner = &file;
      }
    }
    for (const auto& [other, names] : shared_with) {
      faults.push_back(
          fmt::format("{} and {} overlap: both measured {}", other, file, first_few(names)));
    }
    results.figures.clear();
  }
}

/// Every shard runs the guards. A failure anywhere counts, and a guard that ran outweighs a skip.
void merge_guards(std::vector<ShardResults>& shards, Results& merged) {
  for (ShardResults& shard : shards) {
    for (GuardResult& guard : shard.results.guards) {
      const auto known = std::ranges::find_if(merged.guards, [&](const GuardResult& other) {
        return other.suite == guard.suite && other.name == guard.name;
      });
      if (known == merged.guards.end()) {
        merged.guards.push_back(std::move(guard));
      } else if (known->passed && (!guard.passed || known->skipped)) {
        *known = std::move(guard);
      }
    }
    shard.results.guards.clear();
  }
}

}  // namespace

Results merge_shards(std::vector<ShardResults> shards) {
  Results merged;
  std::vector<std::string> faults;
  check_shard_numbers(shards, faults);
  merge_descriptions(shards, merged, faults);
  merge_figures(shards, merged, faults);
  merge_guards(shards, merged);
  if (merged.count(Verdict::gone) == std::ssize(merged.figures)) {
    faults.emplace_back("the shards hold no figure: did any benchmark run?");
  }
  for (std::string& fault : faults) merged.problems.push_back({"", "merge", std::move(fault)});
  for (ShardResults& shard : shards) merged.append(std::move(shard.results));
  return merged;
}

}  // namespace benchgate::results
