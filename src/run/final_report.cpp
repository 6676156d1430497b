#include "run/final_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "measure/plan.h"
#include "measure/yardstick.h"
#include "model/error.h"
#include "model/results.h"
#include "reference/gate_changes.h"
#include "report/reasons.h"
#include "report/report_folder.h"
#include "results/review.h"
#include "run/comparison.h"
#include "run/fixtures.h"
#include "run/guards/guard.h"
#include "run/stored_run.h"
#include "run/suite_baseline.h"
#include "run/whole_run.h"
#include "spec/catalog.h"

namespace benchgate::run {
namespace {

bool gave_all_figures(const Context& context, const std::string& suite, const Results& results) {
  for (const IndexEntry& entry : context.project.index(suite)) {
    if (!context.has_run(entry.id)) return false;
  }
  return std::ranges::none_of(results.figures, [&](const Figure& figure) {
    return figure.suite == suite && !figure.value && figure.verdict != Verdict::gone;
  });
}

/// The suite's figure globs, each after its keyword.
std::set<std::pair<std::string, std::string>> figure_globs(const spec::Catalog& project,
                                                           const std::string& suite) {
  std::set<std::pair<std::string, std::string>> globs;
  for (BenchmarkSpec& benchmark : measure::plans_of(project, suite)) {
    for (Source& source : benchmark.sources) {
      source.columns.push_back(source.defaults);
      for (const Column& column : source.columns) {
        for (const ToleranceRule& rule : column.tolerances) globs.emplace("FOR", rule.figures);
        for (const std::string& glob : column.report_only) globs.emplace("REPORT_ONLY", glob);
      }
    }
  }
  return globs;
}

/// A misspelt glob silently leaves the default limits in force. So this notes each glob of a
/// `TOLERANCE … FOR` or a `REPORT_ONLY` that matches no figure of its suite. It says nothing of a
/// suite that gave only some of its figures.
void note_idle_globs(const Context& context, Results& results) {
  for (const Project::Suite& suite : context.project.suites) {
    if (!gave_all_figures(context, suite.name, results)) continue;
    for (const auto& entry : figure_globs(context.project, suite.name)) {
      const bool used = std::ranges::any_of(results.figures, [&](const Figure& figure) {
        return figure.suite == suite.name && figure.matches(entry.second);
      });
      if (used) continue;
      results.notes.push_back(fmt::format("{} '{}' matches no figure of the suite {}", entry.first,
                                          entry.second, suite.name));
    }
  }
}

/// Adds the figures of the suite's benchmarks that only the reference declares. True when each of
/// its other benchmarks has run.
bool account_for_suite(const Context& context, const spec::Catalog& of_reference,
                       const std::string& suite, Results& results) {
  std::set<std::string> declared;
  for (const IndexEntry& entry : context.project.index(suite)) declared.insert(entry.name);
  bool complete = true;
  for (const IndexEntry& entry : of_reference.index(suite)) {
    if (declared.contains(entry.name)) {
      complete = complete && context.has_run(entry.id);
      continue;
    }
    for (Figure& figure : gone_from_reference(of_reference.benchmark(entry.id).sources)) {
      figure.suite = suite;
      results.figures.push_back(std::move(figure));
    }
  }
  return complete;
}

/// An empty `suite` stands for the whole run.
std::optional<Problem> review_suite(const Results& results, const std::string& suite,
                                    bool complete) {
  results::OtherSide reference = {"reference", "the reference"};
  if (complete) reference.lost.emplace();
  for (const Figure& figure : results.figures) {
    if (complete && figure.verdict == Verdict::gone && (suite.empty() || figure.suite == suite)) {
      reference.lost->push_back(figure.name() +
                                (suite.empty() ? " in the suite " + figure.suite : ""));
    }
  }
  return results::review(results, suite, reference);
}

/// What bench.report adds under BENCHGATE_AGAINST: `gone` figures for the benchmarks that only the
/// reference declares, and a problem for a suite that the reference left wholly unjudged.
void review_reference(const Context& context, Results& results) {
  const auto built = context.folder.load(results::reference_key);
  if (!built || built->failed()) return;
  const reference::Sides sides = reference::require_sides(context.reference_request());
  const auto& of_reference = sides.reference.project;
  if (!of_reference) return;
  results.gate_changes = reference::changes_to_gate(sides.reference, sides.candidate);

  const std::size_t own_figures = results.figures.size();
  std::vector<Problem> problems;
  std::optional<bool> all_complete;
  for (const Project::Suite& suite : of_reference->suites) {
    if (of_reference->index(suite.name).empty() ||
        context.settings.for_suite(suite.name).against.empty())
      continue;
    const bool selected = context.project.suite(suite.name) == nullptr ||
                          context.folder.has(results::setup_key(suite.name));
    const bool complete =
        selected && account_for_suite(context, *of_reference, suite.name, results);
    all_complete = complete && all_complete.value_or(true);
    if (auto problem = review_suite(results, suite.name, complete)) problems.push_back(*problem);
  }
  // Each suite alone may look added or removed, when it is the suites that were renamed.
  if (problems.empty() && all_complete == true) {
    if (auto problem = review_suite(results, "", true)) problems.push_back(*problem);
  }
  if (context.settings.refuses_unjudged()) results.append({.problems = std::move(problems)});
  // The first shard alone reports what is gone.
  if (context.settings.shard.value_or(Shard()).index != 1) results.figures.resize(own_figures);
}

/// Runs what CTest left out: the guards that a save must pass, and a parent directory's teardown.
bool finish_suite(const Context& whole_run, const Project::Suite& suite) {
  if (!whole_run.folder.has(results::setup_key(suite.name))) return true;
  const RunSettings settings = whole_run.settings.for_suite(suite.name);
  const Context context = {whole_run.project, whole_run.folder, settings, whole_run.executor};
  for (const std::string& id : suite.guard_ids) {
    if (context.settings.mode != Mode::save || context.folder.has(id)) continue;
    if (context.folder.has(results::teardown_key(suite.name))) {
      set_up_suite(context, suite.name);
      context.folder.forget(results::teardown_key(suite.name));
    }
    run_guard(context, id);
  }
  return context.folder.has(results::teardown_key(suite.name)) ||
         !tear_down_suite(context, suite.name).failed();
}

/// Rows from templates and imports can collide, and a baseline could then hold only one of them.
void refuse_shared_figures(Results& results) {
  std::map<std::string, Figure*> firsts;
  for (Figure& figure : results.figures) {
    const auto [first, is_new] = firsts.emplace(figure.suite + '\n' + figure.name(), &figure);
    if (is_new) continue;
    results.problems.push_back({figure.suite, figure.name(),
                                fmt::format("both {} and {} give this figure; rename one row",
                                            first->second->benchmark, figure.benchmark)});
    figure.row += " (" + figure.benchmark + ')';
  }
}

/// Times that are to be stored take the speed of this host with them.
void take_yardstick(const Context& context, Results& results) {
  const bool stores = context.settings.mode == Mode::save || !context.settings.history_save.empty();
  if (stores && context.settings.times_yardstick &&
      std::ranges::any_of(results.figures, is_speed, &Figure::metric)) {
    results.origin.yardstick = measure::time_yardstick(context.executor);
  }
}

void settle_baselines(const Context& context, Results& results) {
  for (const Project::Suite& each : context.project.suites) {
    if (!context.folder.has(results::setup_key(each.name))) continue;
    const SuiteSpec& suite = context.project.suite_spec(each.name);
    const bool has_stored = suite.has_baseline || !context.settings.history_compare.empty();
    if (context.settings.for_suite(suite.name).against.empty() && has_stored)
      review_stored(context, suite, results);
    if (context.settings.mode == Mode::save && suite.has_baseline)
      save_baseline(context, suite, results);
  }
}

void require_a_time_to_gain(const Context& context, Results& results) {
  const judge::Aims& aims = context.settings.aims;
  if (aims.faster_by && context.settings.mode == Mode::check && !results.shard &&
      !results.failed() &&
      std::ranges::none_of(results.figures, std::bind_front(&judge::Aims::must_be_faster, aims))) {
    fail("BENCHGATE_FASTER_BY is set, but no time or rate was judged");
  }
}

void add_run_to_history(const Context& context, Results& results) {
  const RunSettings& settings = context.settings;
  // Under --repeat the report runs again, and it is still one run.
  const std::string marker = context.folder.file("in-history");
  if (settings.history_save.empty() || results.figures.empty() || os::exists(marker)) return;
  const auto guard = std::ranges::find(results.guards, false, &GuardResult::passed);
  if (guard != results.guards.end()) {
    fail("REFUSING to add this run to the history: the guard {} failed", guard->name);
  }
  const std::string file = history::add_to_history(*settings.history, settings.history_save,
                                                   results, report::explanation);
  os::write_file(marker, "");
  results.notes.push_back("added to the history as " + file);
}

void write_run_reports(const Context& context, const Results& results) {
  std::vector<std::string> names = context.settings.history_compare;
  const std::string& saved_as = context.settings.history_save;
  if (!saved_as.empty() && std::ranges::count(names, saved_as) == 0) names.push_back(saved_as);
  // Of two runs in one build directory, the one that ends last leaves all of its files.
  const os::FileLock lock(context.project.binary_dir + "/benchgate/report.lock");
  report::write_reports(results, results::reports_folder(context.project), context.settings.history,
                        names);
}

}  // namespace

Report write_final_report(const Context& context, std::vector<Problem> problems) {
  Report report;
  for (const Project::Suite& suite : context.project.suites) {
    report.failed |= !finish_suite(context, suite);
  }
  Results& results = report.results = collect_run(context.project, context.folder);
  results.shard = context.settings.shard;
  results.mode = context.settings.mode;
  results.overrides = context.settings.overrides;
  if (!context.settings.history_compare.empty()) {
    results.against = context.settings.history_compare[0] + " in the history";
  }
  const auto known_problems = std::ssize(results.problems);
  const auto known_figures = std::ssize(results.figures);
  results.append({.problems = std::move(problems)});
  refuse_shared_figures(results);
  const auto attempt = [&](const char* name, auto step) {
    try {
      step(context, results);
    } catch (const Error& error) {
      results.problems.push_back({"", name, error.what()});
    }
  };
  results.append({.notes = unknown_variable_notes()});
  if (context.settings.mode == Mode::save && results.figures.empty()) {
    results.notes.emplace_back("no benchmark ran, so nothing was saved");
  }
  attempt("reference", review_reference);
  attempt("globs", note_idle_globs);
  attempt("faster_by", require_a_time_to_gain);
  attempt("yardstick", take_yardstick);
  attempt("baselines", settle_baselines);
  // A shard may well have nothing to compare, so that is for `benchgate merge` to say.
  if (context.settings.strict == true && !results.shard) results::refuse_if_inconclusive(results);
  attempt("history", add_run_to_history);
  attempt("report", write_run_reports);
  const Results added = {
      .figures = {results.figures.begin() + known_figures, results.figures.end()},
      .problems = {results.problems.begin() + known_problems, results.problems.end()}};
  report.failed |= !added.problems.empty();
  context.folder.store_final(results);
  keep_as_latest(context, results, added);
  return report;
}

}  // namespace benchgate::run
