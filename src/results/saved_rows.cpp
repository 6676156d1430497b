#include "results/saved_rows.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "baseline/table.h"
#include "baseline/table_comments.h"
#include "formats/formats.h"
#include "judge/solo_rule.h"
#include "judge/verdict.h"
#include "model/error.h"
#include "model/row_matching.h"
#include "model/text.h"
#include "os/file.h"
#include "results/results_json.h"
#include "results/review.h"

namespace benchgate::results {
namespace {

bool has_only_default_settings(const Figure& figure) {
  const Figure plain = baseline::column_by_name(figure.metric.name);
  return figure.metric == plain.metric && figure.limits == plain.limits;
}

/// Whether the figure's limits were set on purpose. A figure from a run has a benchmark and a
/// suite, one from a table only a benchmark, and one from another tool neither.
bool has_settings_of_its_own(const Figure& figure) {
  return !figure.benchmark.empty() && (!figure.suite.empty() || !has_only_default_settings(figure));
}

void adopt_stored_settings(Figure& figure, const Figure& stored) {
  if (has_settings_of_its_own(figure) || has_only_default_settings(stored)) return;
  if (figure.metric.unit.empty()) figure.metric.unit = stored.metric.unit;
  if (stored.metric.better != Better::unknown) figure.metric.better = stored.metric.better;
  figure.limits = stored.limits;
  if (stored.metric.unit.empty()) return;
  const Quantity floor{stored.limits.min_delta, stored.metric.unit};
  figure.limits.min_delta = floor.in(figure.metric.unit).value_or(0);
}

bool is_inexact(const Figure& figure) { return figure.metric.better != Better::exact; }

void prepare_for_check(Figure& figure, const Figure* stored, const CheckOptions& options) {
  // The note may explain an earlier verdict, so it is cleared. Another tool's note is kept.
  const bool imported = figure.verdict == Verdict::new_figure && figure.benchmark.empty();
  if (figure.verdict != Verdict::error && figure.value && !imported) figure.note.clear();
  figure.paired.reset();
  figure.baseline_samples.clear();
  if (stored != nullptr) adopt_stored_settings(figure, *stored);
  if (options.tolerance) figure.limits.tolerance = *options.tolerance;
  if (const auto floor =
          options.min_delta ? options.min_delta->in(figure.metric.unit) : std::optional<double>()) {
    figure.limits.min_delta = *floor;
  }
}

/// A `-` in a row that is there was not measured; only a missing row is gone.
void add_missing_figures(Results& rows, const Results& baseline) {
  std::vector<Figure> missing = judge::gone_figures(rows, baseline);
  if (missing.empty()) return;
  std::unordered_set<std::string_view> present;
  for (const Figure& figure : rows.figures) present.insert(figure.row);
  for (Figure& figure : missing) {
    figure.suite = rows.figures.front().suite;
    if (present.contains(figure.row)) judge::judge(figure);
  }
  rows.append({.figures = std::move(missing)});
}

void review_rows(Results& rows, std::optional<bool> strict) {
  if (strict == false) return;
  OtherSide baseline = {"baseline", "the baseline", std::vector<std::string>()};
  long unjudged = 0;
  for (const Figure& figure : rows.figures) {
    if (figure.only_for_show()) continue;
    if (figure.verdict == Verdict::gone) baseline.lost->push_back(figure.name());
    if (figure.verdict == Verdict::unjudged) ++unjudged;
  }
  const std::string suite = rows.figures.front().suite;
  if (const auto problem = review(rows, suite, baseline)) rows.problems.push_back(*problem);
  if (strict != true) return;
  if (unjudged > 0) {
    rows.problems.push_back(
        {suite, "baseline",
         fmt::format("{} figure{} could not be judged, which BENCHGATE_STRICT=1 forbids", unjudged,
                     unjudged == 1 ? "" : "s"),
         true});
  }
  refuse_if_inconclusive(rows);
}

}  // namespace

Results parse_saved_rows(std::string_view text, std::string_view file) {
  // Benchgate's own formats are tried first, since their names and notes may quote another tool's
  // output.
  if (text.starts_with("# benchgate ")) return baseline::parse_table(text, file);
  if (text.starts_with("{\"version\":")) return parse_results(text, file);
  if (const auto format = formats::detect_format(text)) {
    return {.figures = formats::read_figures(*format, text, file, "")};
  }
  if (trim(text).starts_with('{')) return parse_results(text, file);
  return baseline::parse_table(text, file);
}

Results select_suite(Results results, const std::string& suite, const std::string& baseline_path) {
  std::set<std::string> suites;
  for (const Figure& figure : results.figures) suites.insert(figure.suite);
  for (const GuardResult& guard : results.guards) suites.insert(guard.suite);
  suites.erase("");
  if (suites.empty() || (suite.empty() && suites.size() == 1)) return results;
  const std::string file = os::file_name(baseline_path);
  const std::string wanted = suite.empty() ? file.substr(0, file.find('.')) : suite;
  if (!suites.contains(wanted)) {
    fail("the results have no suite '{}'; choose one with --suite: {}", wanted,
         join({suites.begin(), suites.end()}, ", "));
  }
  const auto other = [&](const auto& item) { return !item.suite.empty() && item.suite != wanted; };
  std::erase_if(results.figures, other);
  std::erase_if(results.guards, other);
  std::erase_if(results.problems, other);
  return results;
}

Results check_rows(Results rows, Results baseline, const CheckOptions& options) {
  std::erase_if(rows.figures, [](const Figure& figure) { return figure.verdict == Verdict::gone; });
  std::erase_if(rows.problems, std::mem_fn(&Problem::of_judging));
  if (options.only_exact) {
    std::erase_if(rows.figures, is_inexact);
    std::erase_if(baseline.figures, is_inexact);
  }
  if (rows.figures.empty()) {
    if (rows.failed()) return rows;
    fail("the rows hold no figure, so there is nothing to check");
  }
  rows.against.clear();
  rows.mode = Mode::check;
  rows.append({.notes = follow_renames(baseline.figures, rows.figures)});
  const FigureIndex index(baseline.figures);
  for (Figure& figure : rows.figures) prepare_for_check(figure, index.find(figure), options);
  judge::judge_against(rows, baseline);
  add_missing_figures(rows, baseline);
  review_rows(rows, options.strict);
  return rows;
}

Results figures_to_save(Results results, const std::vector<std::string>& globs) {
  for (const GuardResult& guard : results.guards) {
    if (!guard.passed) fail("REFUSING to save: the guard {} failed: {}", guard.name, guard.message);
  }
  // That the run had no fitting baseline says nothing against its figures.
  std::erase_if(results.problems, std::mem_fn(&Problem::of_judging));
  if (globs.empty() && !results.problems.empty()) {
    fail("REFUSING to save all of a run in which {} failed; choose figures with a glob. {}",
         results.problems[0].name, results.problems[0].message);
  }
  std::erase_if(results.figures, [](const Figure& figure) {
    return figure.verdict == Verdict::gone || (!figure.value && figure.verdict != Verdict::error);
  });
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(results.figures, [&](auto& figure) { return figure.matches(glob); })) {
      fail("no figure matches '{}'; a glob names a row, or a figure as row/metric", glob);
    }
  }
  std::erase_if(results.figures, [&](const Figure& figure) {
    return !globs.empty() &&
           std::ranges::none_of(globs, [&](auto& glob) { return figure.matches(glob); });
  });
  if (results.figures.empty()) fail("the results hold no figure, so there is nothing to save");
  for (const Figure& figure : results.figures) {
    if (figure.verdict == Verdict::error) {
      fail("REFUSING to save: {} is an error: {}", figure.name(), figure.note);
    }
    if ((figure.paired || !figure.baseline_samples.empty()) &&
        figure.metric.better != Better::exact) {
      fail(
          "REFUSING to save: {} was measured beside a reference, and a baseline holds figures that "
          "were measured alone; take a run without BENCHGATE_AGAINST",
          figure.name());
    }
  }
  return results;
}

}  // namespace benchgate::results
