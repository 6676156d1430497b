#include "history/upkeep.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "history/history.h"
#include "history/history_csv.h"
#include "history/imported_runs.h"
#include "model/error.h"
#include "model/names.h"
#include "model/text.h"

namespace benchgate::history {
namespace {

/// The runs of one name that are stored, by hashes that are equal for a run and its export.
class HeldRuns {
 public:
  void add(const Results& run) { values_by_stamp_.emplace(stamp_of(run), values_of(run)); }

  /// A stored run may hold more: the first release also imported a case's aggregates.
  [[nodiscard]] bool holds(const Results& run) const {
    const Hashes values = values_of(run);
    const auto [first, last] = values_by_stamp_.equal_range(stamp_of(run));
    return std::any_of(
        first, last, [&](const auto& held) { return std::ranges::includes(held.second, values); });
  }

 private:
  using Hashes = std::vector<std::uint64_t>;

  static std::uint64_t stamp_of(const Results& run) {
    return stable_hash(fmt::format("{} {} {} {}", run.unix_time, run.commit, run.origin.machine,
                                   run.origin.config));
  }

  static Hashes values_of(const Results& run) {
    Hashes values;
    for (const Figure& figure : run.figures) {
      if (!figure.value || !is_trusted(figure, run)) continue;
      values.push_back(
          stable_hash(fmt::format("{} {}", *figure.value, valid_utf8(figure_key(figure)))));
    }
    std::ranges::sort(values);
    return values;
  }

  std::multimap<std::uint64_t, Hashes> values_by_stamp_;
};

}  // namespace

std::vector<NamedRun> parse_history_file(std::string_view text, std::string_view file,
                                         const std::string& name) {
  auto runs = is_action_data(text) ? parse_action_data(text, file) : parse_history_csv(text, file);
  if (runs.empty()) fail("{} holds no values", file);
  for (NamedRun& run : runs) {
    if (run.name.empty()) run.name = name;
  }
  return runs;
}

std::vector<std::string> chosen_names(const std::string& folder,
                                      const std::optional<std::string>& name) {
  if (!os::is_folder(folder)) fail("there is no history folder {}", folder);
  std::vector<std::string> names = history_names(folder);
  if (!name) return names;
  if (history_files(folder, *name).empty()) {
    fail("the history {} has no runs named '{}' (it has: {})", folder, *name,
         names.empty() ? "none" : join(names, ", "));
  }
  return {*name};
}

std::vector<Timeline> parse_timelines(std::string_view text, std::string_view file,
                                      const std::optional<std::string>& name,
                                      std::vector<std::string>& notes) {
  std::vector<Timeline> timelines;
  std::map<std::string, std::size_t> places;
  for (const auto& [stored_as, run] : parse_history_file(text, file, name.value_or("main"))) {
    if ((name && stored_as != *name) || dated_in_future(run, file, notes)) continue;
    const auto [place, is_new] = places.try_emplace(stored_as, timelines.size());
    if (is_new) timelines.emplace_back(stored_as);
    timelines[place->second].add(run);
  }
  if (timelines.empty())
    fail("{} holds no runs named '{}'{}", file, name.value_or("main"),
         notes.empty() ? "" : "\n" + join(notes, "\n"));
  return timelines;
}

std::vector<Timeline> read_timelines(const std::string& source,
                                     const std::optional<std::string>& name,
                                     std::vector<std::string>& notes) {
  if (!os::is_folder(source)) return parse_timelines(os::read_text(source), source, name, notes);
  std::vector<Timeline> timelines;
  for (const std::string& each : chosen_names(source, name)) {
    timelines.push_back(read_timeline(source, each, notes));
  }
  if (timelines.empty()) fail("the history {} holds no runs", source);
  return timelines;
}

std::size_t import_runs(const std::string& folder, const std::vector<NamedRun>& runs,
                        std::vector<std::string>& notes) {
  // Every name is read before any is written, so that a refusal leaves the history as it was.
  std::map<std::string, HeldRuns> held;
  for (const NamedRun& named : runs) held.try_emplace(named.name);
  for (auto& [name, stored] : held) {
    for (const std::string& path : history_files(folder, name)) {
      if (const auto run = read_run_file(path, notes)) stored.add(*run);
    }
  }
  std::map<std::string, HistoryWriter> writers;
  std::size_t added = 0;
  for (const auto& [name, run] : runs) {
    if (held[name].holds(run)) continue;
    HistoryWriter& writer = writers.try_emplace(name, folder, name).first->second;
    dated_in_future(run, writer.add(run, os::Flush::lazy), notes);
    ++added;
  }
  return added;
}

std::vector<std::string> files_to_prune(const std::string& folder, const std::string& name,
                                        const PruneRule& rule, std::vector<std::string>& notes) {
  // Shards count apart, so that each part of a suite keeps its last runs.
  std::map<std::string, std::vector<std::pair<std::string, std::int64_t>>> kinds;
  visit_history(folder, name, notes, [&](const std::string& path, const Results& run) {
    const int shard = run.shard ? run.shard->index : 0;
    kinds[fmt::format("{}\n{}\n{}", run.origin.machine, lowercase(run.origin.config), shard)]
        .emplace_back(path, run.unix_time);
  });
  std::vector<std::string> paths;
  for (const auto& [kind, runs] : kinds) {
    for (std::size_t i = 0; i + rule.keep < runs.size(); ++i) {
      if (!rule.keep_since || runs[i].second < *rule.keep_since) paths.push_back(runs[i].first);
    }
  }
  return paths;
}

}  // namespace benchgate::history
