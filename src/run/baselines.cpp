#include "run/baselines.h"

#include <algorithm>

#include "baseline/table.h"
#include "judge/solo_rule.h"
#include "measure/yardstick.h"
#include "model/error.h"
#include "model/row_matching.h"
#include "model/text.h"
#include "run/benchmark_figures.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

Results load_baseline(const Context& context, const SuiteSpec& suite,
                      const BenchmarkSpec& benchmark) {
  const std::string path = baseline_path(context, suite);
  if (!os::exists(path)) {
    if (context.settings.mode != Mode::check) return {};
    const std::string& profile = context.settings.profile;
    fail(
        "there is no baseline {}; save one, compare with a commit, or give the suite NO_BASELINE\n"
        "to save one:\n  {}cmake --build {} --target bench-save\n"
        "to compare with a commit, which needs none:\n  BENCHGATE_AGAINST=<git ref> ctest -L "
        "bench\n"
        "with add_benchmark_suite({} NO_BASELINE), a run without such a commit skips the suite",
        path, profile.empty() ? "" : "BENCHGATE_PROFILE=" + profile + ' ',
        shell_line({context.project.binary_dir}), suite.name);
  }
  // A row from a template may have come from another benchmark when it was saved.
  const bool any_row = std::ranges::any_of(benchmark.sources, &Source::has_row_template);
  if (any_row) return baseline::load_table(path);
  // A test that runs only one discovered case needs none of the other cases' rows.
  const std::string only_case =
      benchmark.sources.size() == 1 ? benchmark.sources[0].only_case() : "";
  return baseline::load_table_rows(path, benchmark.name,
                                   only_case.empty() ? "" : benchmark.name + '/' + only_case);
}

class StoredJudge {
 public:
  StoredJudge(const Context& context, const SuiteSpec& suite, const BenchmarkSpec& benchmark)
      : context_(context),
        suite_(suite),
        benchmark_(benchmark),
        results_{.origin = context.origin_of(suite)} {}

  void judge(std::vector<Figure>& figures) {
    try {
      if (!context_.settings.history_compare.empty()) return judge_by_history(figures);
      if (!stored_) stored_ = load_baseline(context_, suite_, benchmark_);
      results_.append({.notes = follow_renames(stored_->figures, figures)});
      judge_by_stored(figures);
    } catch (const Error& error) {
      results_.problems = {{suite_.name, "baseline", error.what(), true}};
      without_baseline({Why::no_baseline})(figures);
    }
  }

  /// Takes the final figures, and times the yardstick if a slower host could explain a red.
  Results conclude(std::vector<Figure> figures) && {
    if (context_.settings.mode == Mode::check && context_.settings.times_yardstick && stored_ &&
        !stored_->origin.yardstick.empty() &&
        std::ranges::any_of(figures, judge::may_be_the_hosts_fault)) {
      results_.origin.yardstick = measure::time_yardstick(context_.executor);
      for (Figure& figure : figures) {
        judge::allow_for_slower_host(figure, results_.origin.yardstick, stored_->origin.yardstick);
      }
    }
    results_.figures = std::move(figures);
    return std::move(results_);
  }

 private:
  void judge_by_stored(std::vector<Figure>& figures) const {
    Results candidate = {.origin = results_.origin, .figures = std::move(figures)};
    judge::judge_against(candidate, stored_.value());
    figures = std::move(candidate.figures);
  }

  /// The first name gives the verdicts, and the others a column each.
  void judge_by_history(std::vector<Figure>& figures) {
    const std::vector<std::string>& names = context_.settings.history_compare;
    for (Figure& figure : figures) figure.suite = suite_.name;
    for (const std::string& name : names) {
      history::HistoryBaseline recent = recent_history(context_, suite_, name, figures);
      results_.append({.notes = recent.results.notes});
      if (recent.missing) results_.append({.notes = {*recent.missing}});
      if (&name != names.data()) {
        const FigureIndex index(recent.results.figures);
        for (Figure& figure : figures) {
          const Figure* const other = index.find(figure);
          figure.comparisons.push_back({name, other != nullptr ? other->value : std::nullopt});
        }
      } else if (recent.missing) {
        without_baseline({Why::no_history, {name}})(figures);
      } else {
        stored_ = std::move(recent.results);
        judge_by_stored(figures);
      }
    }
  }

  const Context& context_;
  const SuiteSpec& suite_;
  const BenchmarkSpec& benchmark_;
  Results results_;
  std::optional<Results> stored_;
};

}  // namespace

std::string baseline_path(const Context& context, const SuiteSpec& suite) {
  std::string path = suite.baseline;
  if (context.settings.profile.empty()) return path;
  const std::size_t dot = path.rfind('.');
  const bool has_ending = dot != std::string::npos && dot > path.rfind('/');
  return path.insert(has_ending ? dot : path.size(), '.' + context.settings.profile);
}

history::HistoryBaseline recent_history(const Context& context, const SuiteSpec& suite,
                                        const std::string& name,
                                        const std::vector<Figure>& wanted) {
  const RunSettings& settings = context.settings;
  return history::history_baseline({settings.history.value(), name, settings.history_statistic,
                                    settings.history_runs, context.origin_of(suite), suite.name},
                                   wanted);
}

Results check_against_stored(const Context& context, const SuiteSpec& suite,
                             const BenchmarkSpec& benchmark) {
  StoredJudge stored(context, suite, benchmark);
  auto figures =
      measure_benchmark(context, benchmark, [&](std::vector<Figure>& some) { stored.judge(some); });
  return std::move(stored).conclude(std::move(figures));
}

}  // namespace benchgate::run
