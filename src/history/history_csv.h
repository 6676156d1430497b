// A history as a table, one value a line. docs/lookup/history.md has the columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "history/imported_runs.h"
#include "model/timeline.h"

namespace benchgate::history {

/// `text` is decoded already. `file` names it in errors.
std::vector<NamedRun> parse_history_csv(std::string_view text, std::string_view file);

/// The six common columns, then those of the others that some line needs.
std::string format_history_csv(const std::vector<Timeline>& timelines);

}  // namespace benchgate::history
