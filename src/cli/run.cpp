#include <CLI/CLI.hpp>

#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "cli/driver.h"
#include "cli/output.h"
#include "model/error.h"
#include "model/text.h"
#include "os/process_tree.h"
#include "reference/sides.h"
#include "report/console.h"
#include "report/log_commands.h"
#include "run/benchmark.h"
#include "run/discovery.h"
#include "run/final_report.h"
#include "run/fixtures.h"
#include "run/guards/guard.h"
#include "run/new_suites.h"
#include "run/stored_run.h"
#include "run/time_account.h"
#include "spec/catalog.h"

namespace benchgate::cli {
namespace {

struct RunArguments {
  std::string spec;
  std::string step;
  std::string case_name;
};

/// CTest cuts a passing test's output short unless it holds CTEST_FULL_OUTPUT.
void print_for_ctest(const std::string& text, const std::string& tags = "") {
  print(text);
  print_verbatim(text.size() + tags.size() > 1000 ? tags + "CTEST_FULL_OUTPUT\n" : tags);
}

/// CTest shows this as it comes only with -V.
void show_progress(const std::string& activity) {
  print("progress: " + replace_all(printable(activity), "\n", " ") + '\n');
}

/// Only a dashboard reads CTest's measurement tags. In a dashboard run, the name of CTest's running
/// log holds the run's tag.
bool has_dashboard(const Project& project) {
  return std::ranges::any_of(os::list_folder(project.binary_dir + "/Testing/Temporary"),
                             std::bind_front(glob_matches, "LastTest_*.log.tmp*"));
}

int skip_test(std::string_view reason, const std::string& details = "",
              const std::string& tags = "") {
  print_for_ctest(fmt::format("SKIPPED: {}\n{}", reason, details), tags);
  return 0;
}

int finish_test(const run::Context& context, const Declaration& declared, Results results) {
  Location location;
  if (results.failed()) {
    location = spec::Locator().locate(declared);
    for (Figure& figure : results.figures) figure.location = location;
    for (GuardResult& guard : results.guards) guard.location = location;
    // CTest may show only this test's output, so it must name the reference itself.
    if (const auto built = context.folder.load(results::reference_key);
        built && !built->failed() && !context.settings.against.empty() &&
        context.settings.new_suites.empty()) {
      results.notes.push_back("the reference is " + built->against);
    }
  }
  const std::string text = report::console_verdicts(results, location);
  const std::string tags =
      has_dashboard(context.project) ? report::ctest_measurements(results) : "";
  if (context.executor.time.on_figures) context.executor.time.on_figures(results.figures);

  const bool checking = context.settings.mode == Mode::check;
  const bool has_outcome =
      std::ranges::any_of(results.guards, std::logical_not(), &GuardResult::skipped) ||
      std::ranges::any_of(results.figures, [&](const Figure& figure) {
        return figure.passed() ||
               (figure.value && (!checking || figure.verdict != Verdict::unjudged));
      });
  if (!results.failed() && !has_outcome) return skip_test("nothing could be judged", text, tags);
  print_for_ctest(text, tags);
  return results.exit_status();
}

int finish_fixture(const Results& results, const std::string& success) {
  print((results.failed() ? "" : printable(success) + '\n') + report::console_verdicts(results));
  return results.exit_status();
}

int write_report(const run::Context& context, std::vector<Problem> problems) {
  const run::Report report = run::write_final_report(context, std::move(problems));
  if (const auto driver = DriverLink::of_this_run()) driver->hand_over(report.results);
  print_for_ctest(
      report::console_table(report.results, {.reader = report::TableStyle::after_tests}) +
      "reports: " + printable(results::reports_folder(context.project)) + '\n');
  return report.failed ? 2 : 0;
}

/// The test bench.reference. If only some suites need the reference, the first of their tests
/// builds it instead.
int build_reference(const run::Context& context) {
  run::note_present_code(context);
  const run::RunSettings& settings = context.settings;
  const auto is_against_stored = [&](const Project::Suite& suite) {
    return settings.for_suite(suite.name).against.empty() && !context.passes_over(suite.name);
  };
  if (settings.against.empty() && settings.new_suites.empty())
    return finish_fixture({}, "no reference is needed");
  if (std::ranges::any_of(context.project.suites, is_against_stored))
    return finish_fixture({}, "no reference is needed yet");
  const Results built = reference::build_sides(context.reference_request());
  return finish_fixture(built, "the reference is " + built.against);
}

int run_test(const run::Context& context, const spec::SpecHeader& spec,
             const RunArguments& arguments) {
  if (arguments.step == "reference") return build_reference(context);
  if (spec.kind != "project" && context.passes_over(spec.suite)) {
    const std::string reason = fmt::format(
        "the suite {} has NO_BASELINE; set BENCHGATE_AGAINST=<git ref> to judge it", spec.suite);
    context.folder.store(results::skip_key(spec.suite), {.notes = {reason}});
    return skip_test(reason);
  }
  if (arguments.step == "setup") return finish_fixture(run::set_up_suite(context, spec.name), "ok");
  if (arguments.step == "teardown") {
    return finish_fixture(run::tear_down_suite(context, spec.name), "ok");
  }
  if (spec.kind == "guard") {
    run::TimeAccount account(context);
    context.executor.time.begin(spec.name);
    Results results = run::run_guard(context, spec.id);
    results.time_spent = account.close();
    context.folder.store(spec.id, results);
    return finish_test(context, spec, std::move(results));
  }
  if (spec.kind != "benchmark") fail("{} is the spec of no test", arguments.spec);
  std::optional<Results> results;
  try {
    results = run::run_benchmark(context, spec.id, arguments.case_name);
  } catch (const Error& error) {
    results = {.problems = {{spec.suite, spec.name, error.what()}}};
    context.folder.store(results::benchmark_key(spec.id, arguments.case_name), *results);
  }
  if (!results) return skip_test("it belongs to another shard");
  return finish_test(context, spec, std::move(*results));
}

int run_spec(const RunArguments& arguments) {
  if (arguments.step == "watch") {
    run::watch_owed_teardown(arguments.spec);
    return 0;
  }
  // A signal to CTest alone would leave this test measuring.
  if (os::environment("BENCHGATE_RUN")) os::end_with_parent();
  const std::string specs = os::parent_folder(os::real_path(arguments.spec));
  const spec::Catalog project(specs);
  const spec::SpecHeader spec = project.header(os::file_name(arguments.spec));
  measure::Executor executor;
  if (arguments.step == "drive") {
    ProgressLine progress;
    return drive_ctest(project, {.with_links = true}, progress);
  }
  if (arguments.step == "discover") {
    if (const auto fault = run::discover_cases(project, spec.id, executor)) {
      warn({*fault});
    }
    return 0;
  }
  executor.time.on_progress = show_progress;
  if (const auto driver = DriverLink::of_this_run()) {
    driver->follow(executor.time);
    if (spec.kind == "benchmark")
      executor.time.on_figures = std::bind_front(&DriverLink::share, *driver, spec.suite);
  }
  const results::RunFolder folder = results::RunFolder::current(project);
  run::RunSettings settings;
  std::vector<Problem> problems;
  try {
    settings = run::run_settings_from_environment(project.source_dir);
    // A bad value then fails the first fixture, once, and not each benchmark.
    if (spec.kind == "project") spec::check_environment();
    run::find_new_suites(project, folder, settings);
    settings = settings.for_suite(spec.suite);
  } catch (const Error& error) {
    if (arguments.step != "report") throw;
    problems.push_back({"", "environment", error.what()});
  }
  const run::Context context = {project, folder, settings, executor};
  return arguments.step == "report" ? write_report(context, std::move(problems))
                                    : run_test(context, spec, arguments);
}

}  // namespace

void add_run(CLI::App& app, int& status) {
  const auto arguments = std::make_shared<RunArguments>();
  CLI::App* const command = app.add_subcommand("run", "Run one test; this is what CTest calls");
  command->add_option("spec", arguments->spec, "A file that the CMake module wrote")->required();
  command->add_option("--step", arguments->step)->group("");
  command->add_option("--case", arguments->case_name)->group("");
  command->callback([arguments, &status] { status = run_spec(*arguments); });
}

}  // namespace benchgate::cli
