#include "run/idle_globs.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "measure/plan.h"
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

/// Each with its keyword.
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

}  // namespace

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

}  // namespace benchgate::run
