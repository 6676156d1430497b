// The BENCHGATE_ variables that steer a whole run.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "explain/explain.h"
#include "history/history.h"
#include "judge/aims.h"
#include "model/results.h"

namespace benchgate::run {

struct RunSettings {
  Mode mode = Mode::check;
  std::string profile;
  std::string against;
  /// With no `against`: the suites that have never had a baseline, and what they are compared with
  /// instead.
  std::set<std::string> new_suites;
  std::string against_for_new_suites;
  std::vector<std::string> reference_arguments;
  std::optional<bool> strict;
  bool times_yardstick = true;
  explain::Effort effort_for_causes;
  judge::Aims aims;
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

  [[nodiscard]] RunSettings for_suite(const std::string& suite) const {
    RunSettings own = *this;
    if (new_suites.contains(suite)) own.against = against_for_new_suites;
    return own;
  }
  /// A run that shows or stores its figures needs their values.
  [[nodiscard]] bool skips_unchanged() const {
    return may_skip_unchanged && mode == Mode::check && history_save.empty();
  }
  /// Whether a suite fails when a lasting cause leaves it unjudged.
  [[nodiscard]] bool refuses_unjudged() const { return mode == Mode::check && strict != false; }
};

/// A bad value is an Error that names its variable. Relative folders start from `source_dir`.
RunSettings run_settings_from_environment(const std::string& source_dir);

/// The value of BENCHGATE_PRECISION or BENCHGATE_FASTER_BY.
double parse_aim(const std::string& text);

/// BENCHGATE_STRICT, if it is set.
std::optional<bool> strictness();

/// From BENCHGATE_EXPLAIN and BENCHGATE_EXPLAIN_TIME.
explain::Effort effort_for_causes();

/// A note for each BENCHGATE_ variable that is set and means nothing, as after a typo.
std::vector<std::string> unknown_variable_notes();

}  // namespace benchgate::run
