#include "run/suite_baseline.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "baseline/table.h"
#include "baseline/update.h"
#include "judge/solo_rule.h"
#include "model/error.h"
#include "model/row_matching.h"
#include "model/text.h"
#include "results/review.h"
#include "run/baselines.h"
#include "run/new_suites.h"
#include "spec/catalog.h"

namespace benchgate::run {
namespace {

/// What became, in this run, of the benchmark that a stored figure came from.

enum class RunState { undeclared, not_run, skipped, measured };

class RunStates {
 public:
  /// `candidate` holds the suite's figures of this run.
  RunStates(const Context& context, const SuiteSpec& suite, const Results& candidate);

  RunState of(const Figure& stored);

 private:
  RunState of_benchmark(const std::string& name, const std::string& row);

  const Context& context_;
  std::map<std::string, std::string> ids_;
  std::map<std::string, bool> every_case_ran_;
  /// Benchmarks and rows that gave a value.
  std::set<std::pair<std::string, std::string>> measured_;
  std::set<std::string> broken_;
  std::optional<bool> template_pending_;
};

RunStates::RunStates(const Context& context, const SuiteSpec& suite, const Results& candidate)
    : context_(context) {
  for (const IndexEntry& entry : context.project.index(suite.name)) {
    ids_[entry.name] = entry.id;
  }
  for (const Figure& figure : candidate.figures) {
    if (figure.value) measured_.insert({figure.benchmark, figure.row});
    if (!figure.value && figure.failed()) broken_.insert(figure.benchmark);
  }
}

RunState RunStates::of(const Figure& stored) {
  // A recorded owner, else the benchmark that the row is named after.
  for (std::string name = stored.benchmark.empty() ? stored.row : stored.benchmark;;) {
    if (ids_.contains(name)) return of_benchmark(name, stored.row);
    const std::size_t slash = name.rfind('/');
    if (slash == std::string::npos) break;
    name.resize(slash);
  }
  // A table written by hand records no owners, so any row template may yet give the row.
  if (!stored.benchmark.empty() && stored.benchmark != stored.row) return RunState::undeclared;
  if (!template_pending_) {
    template_pending_ = std::ranges::any_of(ids_, [&](const auto& entry) {
      const auto& sources = context_.project.benchmark(entry.second).sources;
      return !sources.empty() && sources[0].has_row_template() &&
             of_benchmark(entry.first, "") != RunState::measured;
    });
  }
  return *template_pending_ ? RunState::not_run : RunState::undeclared;
}

RunState RunStates::of_benchmark(const std::string& name, const std::string& row) {
  const std::string& id = ids_[name];
  const auto first = measured_.lower_bound({name, ""});
  const bool gave_values = first != measured_.end() && first->first == name;
  if (context_.folder.has(results::benchmark_key(id))) {
    return gave_values && !broken_.contains(name) ? RunState::measured : RunState::skipped;
  }
  // Only once every discovered case has run is a row that none of them gave surely gone.
  const auto [entry, is_new] = every_case_ran_.try_emplace(id);
  if (is_new) entry->second = context_.folder.has_every_case(id, context_.project.cases(id));
  const bool all_ran = entry->second;
  return (all_ran && !broken_.contains(name)) || measured_.contains({name, row})
             ? RunState::measured
             : RunState::not_run;
}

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
void require_rows(const SuiteSpec& suite, const Results& candidate, const Results& previous,
                  RunStates& states) {
  for (const std::string& glob : suite.required_rows) {
    const auto matches = [&](const Figure& figure) {
      return figure.value && glob_matches(glob, figure.row);
    };
    if (std::ranges::none_of(candidate.figures, matches) &&
        std::ranges::none_of(previous.figures, [&](const Figure& figure) {
          return matches(figure) && states.of(figure) == RunState::not_run;
        })) {
      fail("no row matches REQUIRE_ROWS '{}'; did a back end fail to build?", glob);
    }
  }
}

/// What a save takes away, which would otherwise only show in the file's diff.
std::string losses(const Results& previous, const Results& saved) {
  std::string text;
  if (!previous.origin.machine.empty() && (previous.origin.machine != saved.origin.machine ||
                                           previous.origin.config != saved.origin.config)) {
    text += fmt::format(", in place of one from {} ({})", previous.origin.machine,
                        previous.origin.config);
  }
  const FigureIndex index(saved.figures);
  std::vector<std::string> dropped;
  for (const Figure& figure : previous.figures) {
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

  const Results candidate = figures_of_suite(context, suite, results);
  follow_renames(stored.figures, candidate.figures);
  RunStates states(context, suite, candidate);
  results::OtherSide other = {
      from_file ? "baseline" : "history",
      fmt::format("{} {}", from_file ? "the baseline" : "the history of", name),
      std::vector<std::string>()};
  // A history that has runs, but none of this suite, is from before the suite was added.
  bool more_to_come = !from_file && stored.figures.empty();
  for (Figure& figure : judge::gone_figures(candidate, stored)) {
    const RunState state = states.of(figure);
    more_to_come |= state == RunState::not_run || state == RunState::skipped;
    other.lost->push_back(figure.name());
    const bool first_shard = settings.shard.value_or(Shard()).index == 1;
    if (from_file &&
        (state == RunState::measured || (state == RunState::undeclared && first_shard))) {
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
    Results candidate = figures_of_suite(context, suite, results);
    if (candidate.figures.empty()) return;
    std::vector<std::string> notes;
    baseline::update_table(path, [&](const Results& previous) -> std::optional<Results> {
      RunStates states(context, suite, candidate);
      require_rows(suite, candidate, previous, states);
      std::erase_if(candidate.figures, [&](const Figure& figure) {
        return !figure.value && states.of(figure) != RunState::measured;
      });
      if (candidate.figures.empty()) return std::nullopt;
      Results saved = baseline::updated_baseline(previous, candidate, [&](const Figure& stored) {
        // A skipped benchmark's foreign times would block every save on this machine.
        const RunState state = states.of(stored);
        return state == RunState::not_run ||
               (state == RunState::skipped &&
                !judge::is_foreign(stored, candidate.origin, previous.origin));
      });
      notes.push_back("saved " + path + losses(previous, saved));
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
