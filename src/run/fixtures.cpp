#include "run/fixtures.h"

#include <algorithm>
#include <set>
#include <thread>

#include "measure/invocation.h"
#include "model/text.h"
#include "os/process_tree.h"
#include "os/system.h"
#include "reference/counterpart.h"
#include "reference/footprint.h"
#include "spec/catalog.h"
#include "spec/records.h"

namespace benchgate::run {
namespace {

/// Runs a SETUP or a TEARDOWN. Its output goes to a log and not a pipe, since a server that it
/// starts lives on. With a `trace`, the files that it uses are listed there, unless both sides are
/// one build.
void run_fixture(const Context& context, std::string_view keyword, const Command& command,
                 const std::string& trace = "") {
  if (command.empty()) return;
  const std::string log =
      context.folder.file(fmt::format("{}-{:x}.log", lowercase(keyword), os::random_seed()));
  const bool is_traced = !trace.empty() && !context.sides().are_one_build();
  const os::Outcome outcome = context.executor.run(
      {is_traced ? os::watching_service(command, trace) : command, {.service_log = log}});
  if (!outcome.succeeded()) fail("{} {}", keyword, os::describe_failure(command, outcome));
}

/// `owner` is the mark of the process whose end is the end of the run.
void owe_teardown(const Context& context, const std::string& file, const Command& teardown,
                  const std::string& owner) {
  if (teardown.empty() || os::exists(file)) return;
  std::vector<spec::Record> records = {{"owner", owner},
                                       {"folder", teardown.working_directory},
                                       {"timeout", fmt::format("{}", teardown.timeout.count())}};
  for (const std::string& word : teardown.words) records.push_back({"word", word});
  for (const std::string& entry : teardown.environment) records.push_back({"variable", entry});
  os::write_file(file, spec::format_records(records));
  run_fixture(context, "watcher", {{os::own_executable(), "run", file, "--step", "watch"}});
}

std::string owed_file_of(const Context& context, const std::string& suite) {
  return context.folder.file(results::teardown_key(suite) + ".owed");
}

/// What is owed is the suite's teardown test, which sees to both sides.
void owe_suite_teardown(const Context& context, const std::string& suite) {
  const std::string file = owed_file_of(context, suite);
  const Command test = {
      .words = {os::own_executable(), "run", os::resolve(context.project.specs, suite + ".suite"),
                "--step", "teardown"},
      .environment = {"BENCHGATE_RUN=" + os::file_name(os::parent_folder(file))},
      .timeout = std::chrono::hours(24)};
  owe_teardown(context, file, test, results::RunFolder::owner());
}

void run_suites_own(const Context& context, const reference::Side& side, const std::string& suite,
                    std::string_view keyword, Command SuiteSpec::*command) {
  const SuiteSpec& declared = side.project.value().suite_spec(suite);
  const bool sets_up = command == &SuiteSpec::setup;
  if (sets_up && !declared.teardown.empty()) owe_suite_teardown(context, suite);
  run_fixture(context, keyword, declared.*command,
              sets_up ? side.set_up_trace(declared.id).string() : "");
}

/// Runs the suite's SETUP or TEARDOWN in the reference. If the reference has none, the candidate's
/// is run there for the benchmarks that use the candidate's declaration.
void run_in_reference(const Context& context, const std::string& suite, std::string_view keyword,
                      Command SuiteSpec::*command) {
  reference::Sides sides = context.sides();
  std::optional<spec::Catalog>& of_reference = sides.reference.project;
  const bool has_own = of_reference && of_reference->suite(suite) != nullptr &&
                       !(of_reference->suite_spec(suite).*command).empty();
  const auto is_declared = [&](const IndexEntry& entry) {
    return sides.reference.declares({{entry.id, suite}});
  };
  if (!has_own) {
    if ((context.project.suite_spec(suite).*command).empty() ||
        (std::ranges::all_of(context.project.index(suite), is_declared) &&
         !reference::has_workload(context.project, suite + ".suite"))) {
      return;
    }
    of_reference.reset();
  }
  const reference::Counterpart other(sides, suite + ".suite");
  if (other.absence) fail("{} can't run: {}", keyword, other.absence->facts[0]);
  run_suites_own(context, other.side, suite, keyword, command);
}

Results run_suite_fixture(const Context& context, const std::string& suite, const std::string& key,
                          std::string_view keyword, Command SuiteSpec::*command) {
  const std::string name = lowercase(keyword);
  Results results;
  context.folder.store(key, {.problems = {{suite, name, "the runner was killed while it ran"}}});
  try {
    run_suites_own(context, context.sides().candidate, suite, keyword, command);
  } catch (const Error& error) {
    results.problems.push_back({suite, name, error.what()});
  }
  try {
    if (!context.settings.against.empty() && !(results.failed() && name == "setup")) {
      run_in_reference(context, suite, keyword, command);
    }
  } catch (const Error& error) {
    // The reference's command may have failed only because the candidate's server is running. If
    // the failure matters, the reference's runs will fail too.
    results.notes.push_back(fmt::format("in the reference, {}", error.what()));
  }
  context.folder.store(key, results);
  return results;
}

/// A name in DEPENDS that is not in the index is a target's, which the build has seen to.
std::vector<IndexEntry> steps_of(const spec::Catalog& project, const BenchmarkSpec& benchmark) {
  std::vector<IndexEntry> steps;
  if (benchmark.depends.empty()) return steps;
  for (const IndexEntry& entry : project.index(benchmark.suite)) {
    if (std::ranges::count(benchmark.depends, entry.name) > 0) steps.push_back(entry);
  }
  return steps;
}

reference::Paths writes_of(const Context& context, const std::string& id) {
  const std::string list = context.folder.file(id + ".written");
  if (!os::exists(list)) return {};
  const std::vector<std::string> files = spec::read_names(list);
  return {files.begin(), files.end()};
}

}  // namespace

void watch_owed_teardown(const std::string& file) {
  const spec::Layer owed = {spec::read_records(file)};
  os::detach();
  while (os::exists(file) && os::still_runs(owed.text("owner"))) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  if (!os::exists(file)) return;
  os::run({.words = owed.all("word"),
           .environment = owed.all("variable"),
           .working_directory = owed.text("folder"),
           .timeout = Milliseconds(std::stod(owed.text("timeout")))},
          {.service_log = file + ".log"});
  os::remove_all(file);
}

Results set_up_suite(const Context& context, const std::string& suite) {
  return run_suite_fixture(context, suite, results::setup_key(suite), "SETUP", &SuiteSpec::setup);
}

Results tear_down_suite(const Context& context, const std::string& suite) {
  Results results = run_suite_fixture(context, suite, results::teardown_key(suite), "TEARDOWN",
                                      &SuiteSpec::teardown);
  os::remove_all(owed_file_of(context, suite));
  return results;
}

void require_setup(const Context& context, const std::string& suite) {
  const auto stored = context.folder.load(results::setup_key(suite));
  const Results results = stored ? *stored : set_up_suite(context, suite);
  if (results.failed()) fail("the suite is not set up: {}", results.problems[0].message);
}

Stage::~Stage() {
  // One interrupt often brings another, which would cut a teardown short. Its watcher runs it.
  if (os::was_interrupted()) return;
  try {
    leave();
  } catch (...) {
    // Only reached while another failure is on its way up, and that one is the cause to report.
    return;
  }
}

void Stage::require_step(const spec::Catalog& project, const IndexEntry& step) {
  const bool is_candidate = &project == &context_.candidate();
  if (const auto results = context_.folder.load(results::benchmark_key(step.id))) {
    const auto broken = std::ranges::find(results->figures, Verdict::error, &Figure::verdict);
    if (is_candidate && broken != results->figures.end()) throw Error(broken->note);
    // The candidate runs first, so a limit on time can leave out the reference alone.
    const auto may_not_have_run = [&](const Figure& figure) {
      return !figure.value &&
             (figure.has(Why::system_lacks) || (!is_candidate && figure.met_time_limit()));
    };
    if (std::ranges::none_of(results->figures, may_not_have_run)) return;
  }
  const std::string done =
      context_.folder.file(step.id + (is_candidate ? ".ran" : ".ran-in-reference"));
  if (os::exists(done)) return;
  const BenchmarkSpec& benchmark = project.benchmark(step.id);
  Stage stage(context_);
  stage.enter(project, benchmark);
  for (const Source& source : benchmark.sources) {
    if (source.command.empty() || (source.optional && !os::find_program(source.command))) continue;
    if (!context_.sides().are_one_build()) {
      const reference::TracedRun traced = reference::trace_run(source, context_.executor);
      note_writes(step.id, traced.files.written);
      // Tracing may be what failed, so a plain run decides.
      if (traced.failure.empty()) continue;
    }
    measure::Invocation(source, source.command, source.sampling.reps.value_or(1), {},
                        context_.executor)
        .run();
  }
  if (const auto problems = stage.leave(); !problems.empty()) throw Error(problems[0].message);
  os::write_file(done, "");
}

void Stage::note_writes(const std::string& id, reference::Paths files) const {
  if (files.empty()) return;
  files.merge(writes_of(context_, id));
  spec::write_names(context_.folder.file(id + ".written"), {files.begin(), files.end()});
}

reference::Paths Stage::written_by_steps(const BenchmarkSpec& benchmark) const {
  reference::Paths files;
  std::set<std::string> seen;
  for (auto pending = steps_of(context_.candidate(), benchmark); !pending.empty();) {
    const std::string id = pending.back().id;
    pending.pop_back();
    if (!seen.insert(id).second) continue;
    files.merge(writes_of(context_, id));
    std::ranges::move(steps_of(context_.candidate(), context_.candidate().benchmark(id)),
                      std::back_inserter(pending));
  }
  return files;
}

void Stage::enter(const spec::Catalog& project, const BenchmarkSpec& benchmark,
                  const std::string& trace) {
  if (std::ranges::any_of(entered_, [&](const auto& each) {
        return each.project == &project && each.benchmark.id == benchmark.id;
      })) {
    return;
  }
  for (const IndexEntry& step : steps_of(project, benchmark)) {
    try {
      require_step(project, step);
    } catch (const Error& error) {
      fail("it DEPENDS on {}, which failed: {}", step.name, error.what());
    }
  }
  const std::string owed_file = context_.folder.file(fmt::format("{:x}.owed", os::random_seed()));
  entered_.push_back({&project, benchmark, owed_file});
  owe_teardown(context_, owed_file, benchmark.teardown, os::own_mark());
  run_fixture(context_, "SETUP", benchmark.setup, trace);
}

std::vector<Problem> Stage::leave() {
  std::vector<Problem> problems;
  while (!entered_.empty()) {
    const auto [project, benchmark, owed_file] = std::move(entered_.back());
    entered_.pop_back();
    try {
      run_fixture(context_, "TEARDOWN", benchmark.teardown);
    } catch (const Error& error) {
      if (project == &context_.candidate()) {
        problems.push_back({benchmark.suite, benchmark.name + ".teardown", error.what()});
      }
    }
    os::remove_all(owed_file);
  }
  return problems;
}

}  // namespace benchgate::run
