#include "run/reference_review.h"

#include <algorithm>
#include <set>

#include "reference/gate_changes.h"
#include "results/review.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

/// Adds the figures of the suite's benchmarks that only the reference declares. True when each of
/// its other benchmarks has run.
bool account_for_suite(const Context& context, const spec::Catalog& theirs,
                       const std::string& suite, Results& results) {
  std::set<std::string> declared;
  for (const IndexEntry& entry : context.project.index(suite)) declared.insert(entry.name);
  bool complete = true;
  for (const IndexEntry& entry : theirs.index(suite)) {
    if (declared.contains(entry.name)) {
      complete = complete && context.has_run(entry.id);
      continue;
    }
    for (Figure& figure : gone_from_reference(theirs.benchmark(entry.id).sources)) {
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

}  // namespace

void review_reference(const Context& context, Results& results) {
  const auto built = context.folder.load(results::reference_key);
  if (!built || built->failed()) return;
  const reference::Sides sides = reference::require_sides(context.reference_request());
  const auto& theirs = sides.reference.project;
  if (!theirs) return;
  results.gate_changes = reference::changes_to_gate(sides.reference, sides.candidate);

  const std::size_t own_figures = results.figures.size();
  std::vector<Problem> problems;
  std::optional<bool> all_complete;
  for (const Project::Suite& suite : theirs->suites) {
    if (theirs->index(suite.name).empty() || context.settings.for_suite(suite.name).against.empty())
      continue;
    const bool selected = context.project.suite(suite.name) == nullptr ||
                          context.folder.has(results::setup_key(suite.name));
    const bool complete = selected && account_for_suite(context, *theirs, suite.name, results);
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

}  // namespace benchgate::run
