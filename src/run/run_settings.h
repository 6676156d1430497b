// The BENCHGATE_ variables that steer a whole run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "history/history.h"
#include "model/results.h"

namespace benchgate::run {

struct RunSettings {
  Mode mode = Mode::check;
  std::string profile;
  std::string against;
  std::vector<std::string> reference_arguments;
  std::optional<bool> strict;
  bool times_yardstick = true;
  /// For each red figure. With 0, causes are not looked for.
  Milliseconds time_for_causes{5000};
  std::optional<Shard> shard;
  bool may_skip_unchanged = true;
  std::optional<Milliseconds> budget;

  std::optional<std::string> history;
  std::string history_save;
  std::vector<std::string> history_compare;
  history::HistoryStatistic history_statistic = history::HistoryStatistic::latest;
  std::size_t history_runs = history::HistoryQuery().runs;

  /// BENCHGATE_TOLERANCE and BENCHGATE_MIN_DELTA, where set, in one spelling.
  std::map<std::string, std::string> overrides;

  /// A run that shows or stores its figures needs their values.
  [[nodiscard]] bool skips_unchanged() const {
    return may_skip_unchanged && mode == Mode::check && history_save.empty();
  }
  /// Whether a suite fails when a lasting cause leaves it unjudged.
  [[nodiscard]] bool refuses_unjudged() const { return mode == Mode::check && strict != false; }
};

/// A bad value is an Error that names its variable. Relative folders start from `source_dir`.
RunSettings run_settings_from_environment(const std::string& source_dir);

/// From BENCHGATE_EXPLAIN and BENCHGATE_EXPLAIN_TIME.
Milliseconds time_for_causes();

/// A note for each BENCHGATE_ variable that is set and means nothing, as after a typo.
std::vector<std::string> unknown_variable_notes();

}  // namespace benchgate::run
