#include "run/run_settings.h"

#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"
#include "os/file.h"
#include "os/system.h"

namespace benchgate::run {
namespace {

template <typename Take>
void if_set(const char* variable, Take take) {
  try {
    if (const auto value = os::environment(variable)) take(std::string(trim(*value)));
  } catch (const Error& error) {
    fail("{}: {}", variable, error.what());
  }
}

Shard parse_shard(const std::string& text) {
  const auto parts = split(text, '/');
  if (parts.size() != 2) fail("'{}' is not a part and a count, such as 2/4", text);
  const long index = parse_whole_number(parts[0], 1);
  const long count = parse_whole_number(parts[1], 1);
  if (index > count || count > 100'000) fail("there is no part {} of {}", index, count);
  return {static_cast<int>(index), static_cast<int>(count)};
}

void read_history_settings(RunSettings& settings, const std::string& source_dir) {
  using Text = const std::string&;
  if_set("BENCHGATE_HISTORY", [&](Text text) { settings.history = os::resolve(source_dir, text); });
  if_set("BENCHGATE_HISTORY_SAVE", [&](Text text) { settings.history_save = text; });
  if_set("BENCHGATE_HISTORY_COMPARE", [&](Text text) {
    if (!settings.against.empty()) fail("it can't be combined with BENCHGATE_AGAINST");
    for (const std::string_view name : split(text, ',')) {
      if (!trim(name).empty()) settings.history_compare.emplace_back(trim(name));
    }
  });
  if_set("BENCHGATE_HISTORY_STATISTIC",
         [&](Text text) { settings.history_statistic = history::parse_history_statistic(text); });
  if_set("BENCHGATE_HISTORY_MAX", [&](Text text) {
    settings.history_runs = static_cast<std::size_t>(parse_whole_number(text, 1));
  });
  if (!settings.history && !(settings.history_save.empty() && settings.history_compare.empty())) {
    fail("BENCHGATE_HISTORY_SAVE and BENCHGATE_HISTORY_COMPARE need BENCHGATE_HISTORY=<folder>");
  }
}

}  // namespace

double parse_aim(const std::string& text) {
  const double share = parse_share(text);
  if (share <= 0 || share >= 1) fail("'{}' must lie between 0 and 100%", text);
  return share;
}

std::optional<bool> strictness() {
  std::optional<bool> strict;
  if_set("BENCHGATE_STRICT", [&](const std::string& text) { strict = parse_switch(text); });
  return strict;
}

explain::Effort effort_for_causes() {
  explain::Effort effort;
  if_set("BENCHGATE_EXPLAIN_TIME", [&](const std::string& text) {
    effort = {.time = parse_duration(text), .is_a_limit = true};
  });
  if_set("BENCHGATE_EXPLAIN", [&](const std::string& text) {
    effort.on_gains = lowercase(text) == "all";
    if (!effort.on_gains && !parse_switch(text)) effort.time = {};
  });
  return effort;
}

RunSettings run_settings_from_environment(const std::string& source_dir) {
  using Text = const std::string&;
  RunSettings settings;
  if_set("BENCHGATE_MODE", [&](Text text) {
    const auto mode = parse_mode(text);
    if (!mode) fail("'{}' is not one of check, run, save", text);
    settings.mode = *mode;
  });
  if_set("BENCHGATE_PROFILE", [&](Text text) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    if (lowercase(text).find_first_not_of(allowed) != std::string::npos) {
      fail("'{}' may hold only letters, digits, _ and -", text);
    }
    settings.profile = text;
  });
  if_set("BENCHGATE_AGAINST", [&](Text text) { settings.against = text; });
  if_set("BENCHGATE_REFERENCE_ARGS",
         [&](Text text) { settings.reference_arguments = split_words(text); });
  settings.strict = strictness();
  if_set("BENCHGATE_YARDSTICK", [&](Text text) { settings.times_yardstick = parse_switch(text); });
  if_set("BENCHGATE_PRECISION", [&](Text text) { settings.aims.precision = parse_aim(text); });
  if_set("BENCHGATE_FASTER_BY", [&](Text text) { settings.aims.faster_by = parse_aim(text); });
  settings.effort_for_causes = effort_for_causes();
  settings.aims.of_gains = settings.effort_for_causes.on_gains |= settings.aims.ask_for_size();
  if_set("BENCHGATE_SHARD", [&](Text text) { settings.shard = parse_shard(text); });
  if_set("BENCHGATE_SKIP_UNCHANGED",
         [&](Text text) { settings.may_skip_unchanged = parse_switch(text); });
  if_set("BENCHGATE_BUDGET", [&](Text text) { settings.budget = parse_duration(text); });
  if_set("BENCHGATE_TOLERANCE", [&](Text text) {
    settings.overrides["BENCHGATE_TOLERANCE"] = format_percent(parse_share(text));
  });
  if_set("BENCHGATE_MIN_DELTA", [&](Text text) {
    const Quantity amount = parse_amount(text);
    const Unit unit = parse_unit(amount.unit);
    settings.overrides["BENCHGATE_MIN_DELTA"] =
        fmt::format("{:g}{}", amount.value * unit.scale, unit.base);
  });
  read_history_settings(settings, source_dir);
  // A baseline holds figures that were measured alone.
  if (settings.mode == Mode::save) settings.against.clear();
  return settings;
}

std::vector<std::string> unknown_variable_notes() {
  constexpr std::string_view prefix = "BENCHGATE_";
  constexpr std::string_view known =
      " MODE TOLERANCE MIN_DELTA TRIALS MIN_TIME MAX_TIME MAX_STDDEV MAX_ROUNDS RETRIES TIMEOUT ENV"
      " PROFILE AGAINST REFERENCE_ARGS STRICT COUNTER SHARD HISTORY HISTORY_SAVE HISTORY_COMPARE"
      " HISTORY_STATISTIC HISTORY_MAX YARDSTICK LAYOUTS MATCH_DRAWS EXPLAIN EXPLAIN_TIME"
      " SKIP_UNCHANGED BUDGET PRECISION FASTER_BY SQUASHED RUN RESULTS_COPY ";
  std::vector<std::string> notes;
  for (const std::string& name : os::environment_names()) {
    if (name.starts_with(prefix) && !is_one_of(name.substr(prefix.size()), known)) {
      notes.push_back(name + " is set, but Benchgate has no such variable");
    }
  }
  return notes;
}

}  // namespace benchgate::run
