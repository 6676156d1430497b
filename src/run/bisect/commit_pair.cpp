#include "run/bisect/commit_pair.h"

#include "measure/plan.h"
#include "reference/counterpart.h"
#include "run/benchmark_figures.h"
#include "run/side_by_side.h"

namespace benchgate::run {
namespace {

std::vector<std::string> ids_of(const std::set<TestId>& tests) {
  std::vector<std::string> ids;
  for (const TestId& test : tests) {
    if (ids.empty() || ids.back() != test.id) ids.push_back(test.id);
  }
  return ids;
}

/// The suite's set-up and teardown, as those of a benchmark that runs nothing.
BenchmarkSpec fixtures_of(const SuiteSpec& suite) {
  return {suite, {}, {}, suite.setup, suite.teardown};
}

}  // namespace

CommitPair::CommitPair(const reference::UserBuild& user, std::string folder,
                       const RunSettings& settings, measure::Executor& executor)
    : user_(user),
      folder_(std::move(folder)),
      executor_(executor),
      settings_{.effort_for_causes = settings.effort_for_causes,
                .may_skip_unchanged = settings.may_skip_unchanged},
      builder_(user, folder_ + "/sides/c", settings.reference_arguments, executor.time),
      older_{builder_.slot_in(folder_ + "/sides/a")},
      newer_{builder_.slot_in(folder_ + "/sides/b")} {
  // All three slots must be configured with the same variables.
  const std::string file = folder_ + "/sides/environment";
  if (os::try_read(file) != reference::environment_hash()) os::remove_all(folder_ + "/sides");
  os::write_file(file, reference::environment_hash());
}

reference::Sides CommitPair::load(Loaded& side, const std::string& commit,
                                  const std::set<TestId>& tests) {
  if (commit != side.commit) {
    side.commit.clear();
    ++builds_;
    executor_.time.begin("");
    selection_.ids = ids_of(tests);
    builder_.build(
        side.slot, [&](const reference::Revision&) { return reference::Revision{commit}; },
        selection_);
    side.commit = commit;
  }
  reference::Sides sides = {side.slot, builder_.candidate(), reference::UsersFiles::of(user_)};
  sides.programs = builder_.candidate().programs();
  // Whatever the commit declares, it runs the work tree's benchmarks.
  sides.reference.project.reset();
  return sides;
}

void CommitPair::share_sources_lacking_in(const std::string& commit,
                                          const std::set<TestId>& tests) {
  const reference::Sides sides = load(older_, commit, tests);
  selection_.may_lend_own_files = false;
  std::vector<std::string> failures;
  for (const std::string& id : ids_of(tests)) {
    reference::Counterpart counterpart(sides, id);
    if (counterpart.absence) failures.push_back(counterpart.absence->facts[0]);
    if (!counterpart.absence) selection_.workload.merge(counterpart.lent_sources);
  }
  if (failures.size() == ids_of(tests).size()) throw Error(failures[0]);
}

std::string CommitPair::version_of_benchmarks() const {
  return builder_.candidate().exported.content + builder_.candidate().record.recipe;
}

std::vector<Figure> CommitPair::compare(const std::string& older, const std::string& newer,
                                        const std::set<TestId>& tests, double patience,
                                        bool explains) {
  const reference::Sides of_older = load(older_, older, tests);
  const reference::Sides of_newer = load(newer_, newer, tests);
  Results all;
  for (const TestId& test : tests) {
    all.append({.figures = compare_one(of_older, of_newer, test, patience, explains)});
  }
  return std::move(all.figures);
}

std::vector<Figure> CommitPair::compare_one(reference::Sides older, reference::Sides newer,
                                            const TestId& test, double patience, bool explains) {
  const results::RunFolder run = results::RunFolder::fresh(folder_ + "/run");
  older.reference.scratch = run.file("a");
  newer.reference.scratch = run.file("b");
  const auto as_they_stand = reference::OwnFiles::as_they_stand;
  const reference::Counterpart of_older(older, test.id, as_they_stand, selection_.workload);
  const reference::Counterpart of_newer(newer, test.id, as_they_stand, selection_.workload);
  try {
    for (const auto* side : {&of_newer, &of_older}) {
      if (side->absence) throw Error(side->absence->facts[0]);
    }
    RunSettings settings = settings_;
    if (!explains) settings.effort_for_causes.time = {};
    const Context context = {user_.project,
                             run,
                             settings,
                             executor_,
                             reference::Sides{of_older.side, of_newer.side, older.users},
                             explains ? nullptr : &known_verdicts_};
    const spec::Catalog& candidate = context.candidate();
    BenchmarkSpec benchmark = measure::plan_of(candidate, test.id, test.case_name);
    Stage stage(context);
    for (const reference::Side* side : {&context.sides().candidate, &of_older.side}) {
      const SuiteSpec& suite = side->project.value().suite_spec(benchmark.suite);
      stage.enter(*side->project, fixtures_of(suite), side->set_up_trace(suite.id));
    }
    stage.enter(candidate, benchmark, of_newer.side.set_up_trace(benchmark.id));
    for (Source& source : benchmark.sources) {
      source.sampling.max_time *= patience;
      // One lucky link that hid the slowdown would send the search the wrong way.
      LayoutUse& layouts = source.sampling.layouts;
      if (layouts == LayoutUse::confirm) layouts = LayoutUse::always;
    }
    executor_.time.begin(benchmark.name);
    return compare_benchmark(context, benchmark, of_older, stage);
  } catch (const Error& error) {
    const BenchmarkSpec benchmark = measure::plan_of(user_.project, test.id, test.case_name);
    std::vector<Figure> figures = failed_figures(benchmark.sources, error.what());
    for (Figure& figure : figures) figure.suite = benchmark.suite;
    return figures;
  }
}

}  // namespace benchgate::run
