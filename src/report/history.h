// What `benchgate history list` and `benchgate history changes` print.
#pragma once

#include <string>
#include <vector>

#include "judge/trends.h"
#include "model/timeline.h"

namespace benchgate::report {

struct ListedRun {
  std::string name;
  std::string file;
  RunStamp stamp;
  std::size_t figures = 0;
  std::size_t unjudged = 0;
  RunOutcome outcome = RunOutcome::passed;
};

std::string format_run_list(const std::vector<ListedRun>& runs);
std::string format_run_list_json(const std::vector<ListedRun>& runs,
                                 const std::vector<std::string>& notes);

struct AnalysedTimeline {
  Timeline timeline;
  judge::Trends trends;
};

/// Finds each timeline's trends, and leaves out those that are smaller than this share.
std::vector<AnalysedTimeline> analysed(std::vector<Timeline> timelines, double smallest_change = 0);

/// "+25.0% worse", with the cause when that is not the code.
std::string shift_text(const judge::Shift& shift, const Metric& metric);

/// "benchgate bisect GOOD BAD -R REGEX" for a shell. Empty unless the step lies between two known
/// commits, one of which could be red.
std::string bisect_command(const Timeline& timeline, const judge::Shift& step);

std::string format_changes(const std::vector<AnalysedTimeline>& history);
std::string format_changes_json(const std::vector<AnalysedTimeline>& history,
                                const std::vector<std::string>& notes);

}  // namespace benchgate::report
