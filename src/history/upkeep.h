// Moving runs into and out of a history.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "history/imported_runs.h"
#include "model/timeline.h"

namespace benchgate::history {

/// The runs of a history CSV or a data.js, told apart by content. Those that the file doesn't name
/// get `name`. A file with no values is an Error.
std::vector<NamedRun> parse_history_file(std::string_view text, std::string_view file,
                                         const std::string& name);

/// The same as timelines: that of `name`, or of every name.
std::vector<Timeline> parse_timelines(std::string_view text, std::string_view file,
                                      const std::optional<std::string>& name,
                                      std::vector<std::string>& notes);

/// The timelines of a history folder, a CSV or a data.js: that of `name`, or of every name.
std::vector<Timeline> read_timelines(const std::string& source,
                                     const std::optional<std::string>& name,
                                     std::vector<std::string>& notes);

/// The names of a history, or just `name`. A missing folder or name is an Error.
std::vector<std::string> chosen_names(const std::string& folder,
                                      const std::optional<std::string>& name);

/// Stores the runs that the history doesn't hold yet, and counts them.
std::size_t import_runs(const std::string& folder, const std::vector<NamedRun>& runs,
                        std::vector<std::string>& notes);

/// A run is removed only if neither member keeps it.
struct PruneRule {
  /// The last runs that stay, for each name and kind of machine.
  std::size_t keep = 0;
  /// Runs from this time on stay.
  std::optional<std::int64_t> keep_since;
};

/// The files to remove. One that is damaged or dated in the future is never among them, nor
/// counted. A newer format throws.
std::vector<std::string> files_to_prune(const std::string& folder, const std::string& name,
                                        const PruneRule& rule, std::vector<std::string>& notes);

}  // namespace benchgate::history
