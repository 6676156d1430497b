// Other tools' histories as runs: loose values, and the data.js of github-action-benchmark.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/timeline.h"

namespace benchgate::history {

struct NamedRun {
  /// Its name in a history; empty when the file gave none.
  std::string name;
  Results run;
};

/// The metric that a value in this unit has when none is named: "ns/iter" gives `time_ms`.
Metric history_metric_for(std::string_view unit);

/// The value in the unit of `history_metric_for(unit)`.
double in_metric_unit(double value, std::string_view unit);

class ImportedRuns {
 public:
  /// A further value for one figure of one run is a further sample.
  void add(const std::string& name, const RunStamp& stamp, Figure figure, double value);

  /// Oldest first. Each figure's value is the median of its samples.
  std::vector<NamedRun> finish() &&;

 private:
  std::vector<NamedRun> runs_;
  std::unordered_map<std::string, std::size_t> run_places_;
  std::unordered_map<std::string, std::size_t> figure_places_;
};

/// True for the script, and for the plain JSON that the action can write in its place.
bool is_action_data(std::string_view text);

std::vector<NamedRun> parse_action_data(std::string_view text, std::string_view file);

}  // namespace benchgate::history
