#include <CLI/CLI.hpp>

#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "model/error.h"
#include "model/text.h"
#include "os/process_mark.h"
#include "reference/sides.h"
#include "report/console.h"
#include "report/ctest_tags.h"
#include "results/results_json.h"
#include "run/benchmark.h"
#include "run/discovery.h"
#include "run/final_report.h"
#include "run/fixtures.h"
#include "run/guard.h"
#include "run/time_account.h"
#include "spec/catalog.h"
#include "spec/locations.h"

namespace benchgate::cli {
namespace {

/// Set by the bench targets: the file in which they want the run's results.
constexpr const char* results_copy_variable = "BENCHGATE_RESULTS_COPY";

struct RunArguments {
  std::string spec;
  std::string step;
  std::string case_name;
};

/// CTest cuts a passing test's output short unless it holds this word.
void print_for_ctest(const std::string& text, const std::string& tags = "") {
  print(text);
  if (os::environment(results_copy_variable)) return;
  print_verbatim(text.size() + tags.size() > 1000 ? tags + "CTEST_FULL_OUTPUT\n" : tags);
}

std::string progress_pipe(const std::string& results_copy) { return results_copy + ".progress"; }

/// CTest shows a test's output as it comes only with -V. The bench targets always can.
void show_progress(const std::string& activity) {
  const std::string line = "progress: " + replace_all(printable(activity), "\n", " ") + '\n';
  const auto copy = os::environment(results_copy_variable);
  copy&& os::exists(progress_pipe(*copy)) ? os::append_file(progress_pipe(*copy), line)
                                          : print(line);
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
    // CTest may show no other test's output.
    if (const auto built = context.folder.load(results::reference_key); built && !built->failed()) {
      results.notes.push_back("the reference is " + built->against);
    }
  }
  const std::string text = report::console_verdicts(results, location);
  const std::string tags = report::ctest_measurements(results);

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
  if (const auto copy = os::environment(results_copy_variable)) {
    os::write_file(*copy, results::format_results(report.results));
    // The target prints the table itself, after CTest's summary.
    print(report::console_verdicts({.problems = report.results.problems}));
  } else {
    print_for_ctest(report::console_table(report.results, false) +
                    "reports: " + printable(results::reports_folder(context.project)) + '\n');
  }
  return report.failed ? 2 : 0;
}

/// The targets bench, bench-save and bench-check: CTest, and then the whole table.
int drive_ctest(const spec::Catalog& project) {
  const std::string copy =
      fmt::format("{}/benchgate/results-{:x}.json", project.binary_dir, os::random_seed());
  const Command ctest = {.words = {project.ctest, "-C", project.config, "-L", "^bench$",
                                   "--output-on-failure", "--no-tests=error"},
                         .environment = {fmt::format("{}={}", results_copy_variable, copy)},
                         .working_directory = project.binary_dir,
                         .timeout = std::chrono::hours(24 * 365)};
  // After an interrupt, the teardowns must get to run.
  const os::Outcome outcome = os::run(ctest, {.on_stdout = print,
                                              .on_stderr = print,
                                              .report_pipe = progress_pipe(copy),
                                              .on_report = print,
                                              .leaves_descendants = true});
  os::remove_all(progress_pipe(copy));
  if (!os::exists(copy)) throw Error(os::describe_failure(ctest, outcome));
  const Results results = results::parse_results(os::read_bytes(copy), copy);
  os::remove_all(copy);
  print("\nreports: " + printable(results::reports_folder(project)) + "\n\n");
  const int status = print_results(results, false);
  return outcome.succeeded() ? 0 : std::max(status, 1);
}

int run_test(const run::Context& context, const spec::SpecHeader& spec,
             const RunArguments& arguments) {
  if (arguments.step == "reference") {
    if (context.settings.against.empty()) return finish_fixture({}, "no reference is needed");
    const Results built = reference::build_sides(context.reference_request());
    return finish_fixture(built, "the reference is " + built.against);
  }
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
  if (arguments.step == "drive") return drive_ctest(project);
  if (arguments.step == "discover") {
    if (const auto fault = run::discover_cases(project, spec.id, executor)) {
      warn({*fault});
    }
    return 0;
  }
  executor.time.on_progress = show_progress;
  const results::RunFolder folder = results::RunFolder::current(project);
  run::RunSettings settings;
  std::vector<Problem> problems;
  try {
    settings = run::run_settings_from_environment(project.source_dir);
    // A bad value then fails the first fixture, once, and not each benchmark.
    if (spec.kind == "project") spec::check_environment();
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
