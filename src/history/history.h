// The history: a folder of runs, `<name>/<time>-<order>-<machine>-<config>-<random>.json`, each in
// the format of results.json. A file is written once under a name that no other writer picks, and
// there is no index, so writers need no lock and git never sees a conflict.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/results.h"
#include "model/timeline.h"
#include "os/file.h"
#include "results/results_json.h"

namespace benchgate::history {

/// Stores a run and gives its file. A run with no time is dated now.
std::string add_to_history(const std::string& folder, const std::string& name, Results run,
                           const results::Explain& explain = {});

/// Stores many runs under one name. Those of the same second keep the order in which they came.
class HistoryWriter {
 public:
  HistoryWriter(const std::string& folder, const std::string& name);
  std::string add(const Results& run, os::Flush flush, const results::Explain& explain = {});

 private:
  std::string runs_folder_;
  std::map<std::string, int> next_order_;
};

enum class HistoryStatistic { latest, average, median };

/// "latest", "average" or "median"; anything else is an Error.
HistoryStatistic parse_history_statistic(std::string_view text);

struct HistoryQuery {
  std::string folder;
  std::string name;
  HistoryStatistic statistic = HistoryStatistic::latest;
  /// How many of the last runs an average or a median takes.
  std::size_t runs = 10;
  /// Runs of another machine or configuration are left out.
  Origin origin;
  /// Empty for every suite.
  std::string suite;
};

struct HistoryBaseline {
  /// Each figure's `value` is the statistic, and its `samples` are the values behind it. The
  /// origin, with its yardstick, and the commit are the latest run's. `notes` names the files that
  /// were passed over.
  Results results;
  /// Set when the name has no run on this kind of machine: says so, what exists, and what to do.
  std::optional<std::string> missing;
};

/// Reads only the last few runs. Where those lack one of the `wanted` figures, because it failed
/// or only some tests ran, it looks further back. Throws NewerVersion.
/// Ask before adding this run, which would otherwise be compared with itself.
HistoryBaseline history_baseline(const HistoryQuery& query, const std::vector<Figure>& wanted = {});

/// The names that have runs, sorted.
std::vector<std::string> history_names(const std::string& folder);

/// The paths of a name's runs, oldest first.
std::vector<std::string> history_files(const std::string& folder, const std::string& name);

/// Tells by a file's name that it is from another kind of machine, which saves reading it.
bool named_for_another_kind(const std::string& path, const Origin& origin);

/// The part of a file's name that is the same for all runs of one kind of machine.
std::string named_kind(const std::string& path);

using TextFilter = std::function<bool(std::string_view)>;

/// The file's run. Absent if the file is damaged, which adds to `notes`, or is not `worth_parsing`.
std::optional<Results> read_run_file(const std::string& path, std::vector<std::string>& notes,
                                     const TextFilter& worth_parsing = {});

/// Whether the run is dated in the future, which adds to `notes`. Such a run must not count, or it
/// would pass for the latest.
bool dated_in_future(const Results& run, std::string_view file, std::vector<std::string>& notes);

/// The file's run if it counts: it is neither damaged nor dated in the future.
std::optional<Results> read_stored_run(const std::string& path, std::vector<std::string>& notes,
                                       const TextFilter& worth_parsing = {});

using RunVisitor = std::function<void(const std::string& path, Results& run)>;

/// Hands over a name's runs, oldest first. One that doesn't count adds to `notes`. Throws
/// NewerVersion.
void visit_history(const std::string& folder, const std::string& name,
                   std::vector<std::string>& notes, const RunVisitor& visit);

Timeline read_timeline(const std::string& folder, const std::string& name,
                       std::vector<std::string>& notes);

}  // namespace benchgate::history
