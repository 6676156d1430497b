// What `benchgate report` can start from: a stored run, or each test's latest result, which every
// run keeps up to date.
#pragma once

#include <string>
#include <vector>

#include "model/results.h"
#include "model/timeline.h"
#include "run/context.h"

namespace benchgate::run {

struct StoredRun {
  Results results;
  std::vector<Timeline> timelines;
  /// Damaged runs that were passed over.
  std::vector<std::string> warnings;
  /// Where its reports belong.
  std::string report_folder = "bench-results";
};

/// `path` is a build folder, a results.json or its folder, a history folder, a CSV or a data.js.
/// A history gives its latest run. `history` and `name`, where not empty, choose what is charted.
/// With `of_each_test`, a build folder gives its `latest_results`, and not its last run.
StoredRun read_stored_run_at(const std::string& path, const std::string& history,
                             const std::string& name, bool of_each_test);

/// Where a build folder, or a folder of reports, has its results.json.
std::string results_file_in(const std::string& folder);

/// Records which code this run measures. Call it before anything is built or measured, since the
/// user may edit meanwhile.
void note_present_code(const Context& context);

/// Puts the run's results in place of those of the same tests. It drops the others too, if they are
/// of other code or were judged in another way. `added` is the part that bench.report found.
void keep_as_latest(const Context& context, const Results& whole_run, const Results& added);

/// Each test's latest result. It is an Error if there is none for the present code.
Results latest_results(const std::string& build_folder);

}  // namespace benchgate::run
