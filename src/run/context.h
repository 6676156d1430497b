#pragma once

#include "measure/executor.h"
#include "reference/sides.h"
#include "results/run_folder.h"
#include "run/run_settings.h"
#include "spec/catalog.h"

namespace benchgate::run {

/// What every test of a run works with.
struct Context {
  const spec::Catalog& project;
  const results::RunFolder& folder;
  const RunSettings& settings;
  measure::Executor& executor;
  /// What `sides` gives, once it is known.
  mutable std::optional<reference::Sides> known_sides;
  /// If given, a source whose sides both have fingerprints that were compared before is not
  /// measured again.
  std::map<std::string, std::vector<Figure>>* known_verdicts = nullptr;

  [[nodiscard]] reference::Request reference_request() const {
    return {project,
            folder,
            settings.against.empty() ? settings.against_for_new_suites : settings.against,
            settings.reference_arguments,
            settings.strict,
            executor.time};
  }
  /// Without a reference, the user's own build is the candidate. A failed build is an Error.
  [[nodiscard]] const reference::Sides& sides() const {
    if (!known_sides) {
      known_sides = settings.against.empty()
                        ? reference::Sides{.candidate = reference::lone_side(project, folder)}
                        : reference::require_sides(reference_request());
    }
    return *known_sides;
  }
  /// The candidate's declarations, which are the ones to run. Reports use those of `project`.
  [[nodiscard]] const spec::Catalog& candidate() const { return sides().candidate.project.value(); }
  /// Whether the benchmark's test, or that of each of its discovered cases, has stored its results.
  [[nodiscard]] bool has_run(const std::string& id) const {
    return folder.has(results::benchmark_key(id)) || folder.has_every_case(id, project.cases(id));
  }
  /// Whether the suite has NO_BASELINE, and this run has no other use for its figures.
  [[nodiscard]] bool passes_over(const std::string& suite) const {
    return settings.against.empty() && settings.history_compare.empty() &&
           settings.history_save.empty() && settings.mode != Mode::run &&
           project.suite_layer(suite).has("NO_BASELINE");
  }
  [[nodiscard]] Origin origin_of(const SuiteSpec& suite) const {
    return {os::machine_description(), project.config, suite.compiler};
  }
};

}  // namespace benchgate::run
