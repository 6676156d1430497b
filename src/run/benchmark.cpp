#include "run/benchmark.h"

#include <algorithm>
#include <map>
#include <set>

#include "judge/acceptance.h"
#include "judge/verdict.h"
#include "measure/plan.h"
#include "model/error.h"
#include "model/names.h"
#include "model/results.h"
#include "model/unit.h"
#include "report/wording.h"
#include "run/baselines.h"
#include "run/benchmark_figures.h"
#include "run/comparison.h"
#include "run/discovery.h"
#include "run/guards/guard.h"
#include "run/new_suites.h"
#include "run/side_by_side.h"
#include "run/sums.h"
#include "run/time_account.h"
#include "spec/catalog.h"

namespace benchgate::run {
namespace {

std::multimap<std::string, std::string> ties_in(const spec::Catalog& project,
                                                const std::string& suite) {
  std::multimap<std::string, std::string> ties;
  for (const IndexEntry& entry : project.index(suite)) {
    if (!entry.linked) continue;
    const BenchmarkSpec& benchmark = project.benchmark(entry.id);
    std::vector<std::string> others = benchmark.depends;
    for (const Source& source : benchmark.sources) {
      if (!source.as<Summed>()) continue;
      for (const BenchmarkSpec& part : parts_of(project, suite, source))
        others.push_back(part.name);
    }
    for (const std::string& other : others) {
      ties.emplace(entry.name, other);
      ties.emplace(other, entry.name);
    }
  }
  return ties;
}

/// The shard, from 1, that a benchmark or one of its cases belongs to. It follows from the names
/// alone, and steps that DEPENDS or SUM ties together share one.
int shard_of(const spec::Catalog& project, const BenchmarkSpec& benchmark,
             const std::string& case_name, int count) {
  const auto ties = ties_in(project, benchmark.suite);
  std::set<std::string> group = {benchmark.name};
  for (std::vector<std::string> pending = {benchmark.name}; !pending.empty();) {
    const auto [first, last] = ties.equal_range(pending.back());
    pending.pop_back();
    for (auto tie = first; tie != last; ++tie) {
      if (group.insert(tie->second).second) pending.push_back(tie->second);
    }
  }
  const std::string name = *group.begin() + (group.size() == 1 ? '/' + case_name : "/");
  // The low bits of FNV follow those of the characters, so the high ones are folded in.
  const std::uint64_t hash = stable_hash(benchmark.suite + '.' + name);
  return static_cast<int>((hash ^ (hash >> 32)) % static_cast<std::uint64_t>(count)) + 1;
}

Results errors_for(const BenchmarkSpec& benchmark, const std::string& cause) {
  Results results = {.figures = failed_figures(benchmark.sources, cause)};
  for (Figure& figure : results.figures) figure.suite = benchmark.suite;
  return results;
}

bool program_missing(const BenchmarkSpec& benchmark) {
  return benchmark.optional && std::ranges::all_of(benchmark.sources, [](const Source& source) {
           return !source.command.empty() && !os::find_program(source.command);
         });
}

/// The reference's files stay in place until its teardown has run.
Results compare_with(const Context& context, const BenchmarkSpec& benchmark,
                     const reference::Counterpart& counterpart) {
  Stage stage(context);
  Results results = {.figures = compare_benchmark(context, benchmark, counterpart, stage)};
  results.problems = stage.leave();
  return results;
}

/// A driver that does less could hide a library that got slower. So where both changed, a pass
/// needs a second comparison, with the candidate's own files on both sides.
Results compare(const Context& context, const BenchmarkSpec& benchmark) {
  std::optional<reference::Counterpart> counterpart(std::in_place, context.sides(), benchmark.id);
  Results results = compare_with(context, benchmark, *counterpart);
  const std::string files = reference::names_from(context.sides().candidate.source,
                                                  counterpart->second_comparisons_files);
  const auto is_measured_pass = [](const Figure& figure) {
    return figure.passed() && !figure.has(Why::unchanged);
  };
  if (files.empty() || std::ranges::none_of(results.figures, is_measured_pass)) return results;

  counterpart.emplace(context.sides(), benchmark.id, reference::OwnFiles::candidates);
  const Results second = compare_with(context, benchmark, *counterpart);
  for (Figure& figure : results.figures) {
    const auto other = std::ranges::find(second.figures, figure.name(), &Figure::name);
    if (other != second.figures.end() && is_measured_pass(figure))
      judge::confirm_pass(figure, *other, files);
  }
  return results;
}

/// Whether another suite may have a figure of this name.
bool may_have_namesake(const spec::Catalog& project, const Figure& figure) {
  const auto could_give_it = [&](const IndexEntry& entry) {
    return figure.name().starts_with(entry.name + '/');
  };
  // A row from a template says nothing of the benchmarks that could give it.
  const bool from_template = !figure.name().starts_with(figure.benchmark + '/');
  return std::ranges::any_of(project.suites, [&](const Project::Suite& other) {
    return other.name != figure.suite &&
           (from_template || std::ranges::any_of(project.index(other.name), could_give_it));
  });
}

Results measure_and_judge(const Context& context, const BenchmarkSpec& benchmark,
                          const std::string& case_name) {
  const SuiteSpec& suite = context.project.suite_spec(benchmark.suite);
  Results results = {.origin = context.origin_of(suite)};
  Stage stage(context);
  try {
    require_setup(context, suite.name);
    require_guards(context, suite.name);
    // A SETUP may be what makes the program, but without one there is nothing to prepare for.
    if (!benchmark.setup.empty() || !benchmark.depends.empty() || !program_missing(benchmark)) {
      stage.enter(context.candidate(), benchmark,
                  context.sides().candidate.set_up_trace(benchmark.id));
    }
    context.executor.time.begin(benchmark.name + (case_name.empty() ? "" : '/' + case_name));
    if (!context.settings.against.empty()) {
      results.append(compare(context, benchmark));
      for (Figure& figure : results.figures) {
        if (figure.failed() && may_have_namesake(context.project, figure))
          judge::name_suite_in_trailer(figure);
      }
    } else if (!suite.has_baseline && context.settings.history_compare.empty()) {
      results.figures = measure_benchmark(context, benchmark, without_baseline({Why::no_baseline}));
    } else {
      results = check_against_stored(context, suite, benchmark);
    }
  } catch (const Error& error) {
    results.figures = errors_for(benchmark, error.what()).figures;
  }
  results.append({.problems = stage.leave()});
  return results;
}

void apply_mode(const RunSettings& settings, Results& results) {
  for (Figure& figure : results.figures) {
    if (settings.mode != Mode::check) {
      judge::withdraw_red(figure, {Why::not_a_check});
    } else if (settings.strict == true && figure.verdict == Verdict::unjudged &&
               !figure.only_for_show()) {
      results.problems.push_back(
          {figure.suite, figure.name(), "it is unjudged, and BENCHGATE_STRICT=1 fails that", true});
    }
  }
}

/// BENCHGATE_FASTER_BY is a guard on each time: falling short of it is no regression.
void guard_gains(const RunSettings& settings, Results& results) {
  const judge::Aims& aims = settings.aims;
  for (const Figure& figure : results.figures) {
    if (settings.mode != Mode::check || !aims.must_be_faster(figure) || figure.failed()) continue;
    const std::string change = figure.has_reference() ? report::change_text(figure) : "";
    results.guards.push_back(
        {.suite = figure.suite,
         .name = "faster_by/" + figure.name(),
         .passed = aims.is_fast_enough(figure),
         .message = fmt::format("it is {}; its time must be proved to have fallen by {}",
                                change.empty() ? "not compared with a reference" : change,
                                format_percent(aims.faster_by.value_or(0)))});
  }
}

BenchmarkSpec benchmark_to_run(const Context& context, const std::string& id,
                               const std::string& case_name) {
  BenchmarkSpec benchmark = measure::plan_of(context.candidate(), id, case_name);
  // Outside a check nothing fails by its baseline, so nothing is measured again for it.
  for (Source& source : benchmark.sources) {
    if (context.settings.mode != Mode::check) source.sampling.retries = 0;
    // A shared core can shift a change by half a percent, and the times themselves by more. That is
    // little for a gate, but much for a precise size, or for values that later runs are judged by.
    const bool needs_whole_runs =
        context.settings.aims.precision || !context.settings.history_save.empty();
    if (needs_whole_runs && source.sampling.pairing == Pairing::automatic)
      source.sampling.pairing = Pairing::alternate;
  }
  return benchmark;
}

}  // namespace

std::optional<Results> run_benchmark(const Context& context, const std::string& id,
                                     const std::string& case_name) {
  const std::vector<std::string> cases = cases_for_test(context, id, case_name);
  const BenchmarkSpec benchmark = benchmark_to_run(context, id, case_name);
  if (const auto shard = context.settings.shard;
      shard && shard_of(context.project, benchmark, case_name, shard->count) != shard->index) {
    return std::nullopt;
  }
  const std::string key = results::benchmark_key(id, case_name);
  // CTest's time-out gives no warning, so the report must find this if nothing replaces it.
  Results if_killed = errors_for(benchmark, "the runner was killed before it ended");
  if_killed.notes = {
      fmt::format("the runner was killed during {}, as by CTest's time-out; the "
                  "TIMEOUT keyword gives a clearer failure",
                  benchmark.name)};
  context.folder.store(key, if_killed);
  TimeAccount account(context);
  account.take_share_of_budget();
  Results results;
  for (const std::string& name : cases) {
    Results own = measure_and_judge(context, benchmark_to_run(context, id, name), name);
    results.origin = own.origin;
    results.append(std::move(own));
    if (name != case_name)
      results.notes.push_back(
          fmt::format("the case {} has no test yet, so that of {} ran it", name, case_name));
  }
  if (std::ranges::count(cases, case_name) == 0)
    results.notes.push_back(fmt::format("{} no longer has the case {}", benchmark.name, case_name));
  if (context.settings.new_suites.contains(benchmark.suite)) {
    const Results built = context.folder.load(results::reference_key).value_or(Results());
    results.notes.push_back(note_on_new_suite(benchmark.suite, built.against));
  }
  results.time_spent = account.close();
  apply_mode(context.settings, results);
  guard_gains(context.settings, results);
  context.folder.store(key, results);
  return results;
}

}  // namespace benchgate::run
