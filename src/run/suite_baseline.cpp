#include "run/suite_baseline.h"

#include <algorithm>
#include <map>
#include <set>

#include "baseline/table.h"
#include "baseline/update.h"
#include "judge/stored_rule.h"
#include "model/error.h"
#include "model/figure_index.h"
#include "model/renamed_rows.h"
#include "model/text.h"
#include "results/review.h"
#include "run/baselines.h"
#include "run/fates.h"
#include "run/new_suites.h"
#include "spec/catalog.h"

namespace benchgate::run {
namespace {

Results figures_of_suite(const Context& context, const SuiteSpec& suite, const Results& results) {
  Results own = {.origin = context.origin_of(suite)};
  own.origin.yardstick = results.origin.yardstick;
  for (const Figure& figure : results.figures) {
    if (figure.suite == suite.name && figure.verdict != Verdict::gone)
      own.figures.push_back(figure);
  }
  return own;
}

void refuse_after_failures(const SuiteSpec& suite, const Results& results) {
  for (const GuardResult& guard : results.guards) {
    if (guard.suite == suite.name && !guard.passed) fail("the guard {} failed", guard.name);
  }
  for (const Figure& figure : results.figures) {
    if (figure.suite == suite.name && figure.failed()) fail("{} failed", figure.name());
  }
  for (const Problem& problem : results.problems) {
    if (problem.suite == suite.name || problem.suite.empty()) {
      fail("{} failed: {}", problem.name, problem.message);
    }
  }
}

/// Rows that are kept count only when their benchmark was not selected, and not when it is skipped.
void require_rows(const SuiteSpec& suite, const Results& now, const Results& old, Fates& fates) {
  for (const std::string& glob : suite.required_rows) {
    const auto matches = [&](const Figure& figure) {
      return figure.value && glob_matches(glob, figure.row);
    };
    if (std::ranges::none_of(now.figures, matches) &&
        std::ranges::none_of(old.figures, [&](const Figure& figure) {
          return matches(figure) && fates.of(figure) == Fate::not_run;
        })) {
      fail("no row matches REQUIRE_ROWS '{}'; did a back end fail to build?", glob);
    }
  }
}

/// What a save takes away, which would otherwise only show in the file's diff.
std::string losses(const Results& old, const Results& saved) {
  std::string text;
  if (!old.origin.machine.empty() &&
      (old.origin.machine != saved.origin.machine || old.origin.config != saved.origin.config)) {
    text += fmt::format(", in place of one from {} ({})", old.origin.machine, old.origin.config);
  }
  const FigureIndex index(saved.figures);
  std::vector<std::string> dropped;
  for (const Figure& figure : old.figures) {
    const Figure* const kept = index.find(figure);
    if (kept == nullptr || !kept->value) dropped.push_back(figure.name());
  }
  if (dropped.empty()) return text;
  return text + "; it no longer holds " + first_few(dropped);
}

}  // namespace

void review_stored(const Context& context, const SuiteSpec& suite, Results& results) {
  const RunSettings& settings = context.settings;
  const bool from_file = settings.history_compare.empty();
  const std::string name = from_file ? baseline_path(context, suite) : settings.history_compare[0];
  Results stored;
  try {
    stored = from_file ? baseline::load_table(name) : recent_history(context, suite, name).results;
  } catch (const Error&) {
    // Each test that needed it has said what is wrong with it.
    return;
  }

  const Results now = figures_of_suite(context, suite, results);
  follow_renames(stored.figures, now.figures);
  Fates fates(context, suite, now);
  results::OtherSide other = {
      from_file ? "baseline" : "history",
      fmt::format("{} {}", from_file ? "the baseline" : "the history of", name),
      std::vector<std::string>()};
  // A history that has runs, but none of this suite, is from before the suite was added.
  bool more_to_come = !from_file && stored.figures.empty();
  for (Figure& figure : judge::gone_figures(now, stored)) {
    const Fate fate = fates.of(figure);
    more_to_come |= fate == Fate::not_run || fate == Fate::skipped;
    other.lost->push_back(figure.name());
    const bool first_shard = settings.shard.value_or(Shard()).index == 1;
    if (from_file && (fate == Fate::measured || (fate == Fate::undeclared && first_shard))) {
      figure.suite = suite.name;
      results.figures.push_back(std::move(figure));
    }
  }
  if (more_to_come || (other.lost->empty() && !stored.figures.empty())) other.lost.reset();

  const bool starts_history = !from_file && stored.unix_time == 0 && settings.history_save == name;
  if (!settings.refuses_unjudged() || starts_history) return;
  if (const auto problem = results::review(results, suite.name, other))
    results.problems.push_back(*problem);
}

void save_baseline(const Context& context, const SuiteSpec& suite, Results& results) {
  const std::string path = baseline_path(context, suite);
  try {
    refuse_after_failures(suite, results);
    Results now = figures_of_suite(context, suite, results);
    if (now.figures.empty()) return;
    std::vector<std::string> notes;
    baseline::update_table(path, [&](const Results& old) -> std::optional<Results> {
      Fates fates(context, suite, now);
      require_rows(suite, now, old, fates);
      std::erase_if(now.figures, [&](const Figure& figure) {
        return !figure.value && fates.of(figure) != Fate::measured;
      });
      if (now.figures.empty()) return std::nullopt;
      Results saved = baseline::updated_baseline(old, now, [&](const Figure& stored) {
        // A skipped benchmark's foreign times would block every save on this machine.
        const Fate fate = fates.of(stored);
        return fate == Fate::not_run ||
               (fate == Fate::skipped && !judge::is_foreign(stored, now.origin, old.origin));
      });
      notes.push_back("saved " + path + losses(old, saved));
      return saved;
    });
    if (os::exists(suite.baseline)) note_saved_baseline(context.project, suite.name);
    results.append({.notes = std::move(notes)});
  } catch (const Error& error) {
    results.problems.push_back(
        {suite.name, "save", fmt::format("REFUSING to save {}: {}", path, error.what())});
  }
}

}  // namespace benchgate::run
