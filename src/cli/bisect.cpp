#include <CLI/CLI.hpp>

#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "model/text.h"
#include "reference/tools/cmake.h"
#include "report/bisection.h"
#include "run/bisect/bisect.h"

namespace benchgate::cli {
namespace {

struct BisectArguments {
  run::BisectRequest request;
  run::GivenBuild given;
  std::string config;
  bool json = false;
};

spec::Catalog project_to_bisect(const BisectArguments& arguments, measure::Timekeeper& time) {
  if (run::GivenBuild given = arguments.given; given.adds_benchmarks() || !given.source.empty()) {
    if (!arguments.config.empty()) given.config = arguments.config;
    return given.provide(given.find_source(), reference::tests_target, time);
  }
  std::string build = arguments.given.build;
  if (build.empty()) build = os::exists("CMakeCache.txt") ? "." : "build";
  const auto project = spec::Catalog::of_build(
      os::real_path(build), arguments.config.empty() ? "Release" : arguments.config);
  if (!project) {
    fail(
        "{} is no build directory with benchmarks; configure your project, and name its build "
        "directory with --build, or give a command to time with --run",
        build);
  }
  return *project;
}

int bisect_commits(BisectArguments arguments) {
  arguments.request.on_start = [](const Commit& commit, int steps_left) {
    const std::string left = steps_left == 0 ? "likely the last step"
                                             : fmt::format("about {} step{} left", steps_left,
                                                           steps_left == 1 ? "" : "s");
    print_error(printable(fmt::format("measuring {} ({})\n", report::commit_line(commit), left)));
  };
  arguments.request.on_end = [](const Probe& probe) {
    print_error(printable("  " + report::probe_line(probe) + '\n'));
  };
  measure::Executor executor;
  executor.time.on_progress = [](const std::string& activity) {
    print_error("  " + activity + '\n');
  };
  if (arguments.request.tests.empty()) arguments.request.tests = arguments.given.default_tests();
  const Bisection found =
      run::bisect(project_to_bisect(arguments, executor.time), arguments.request, executor);
  arguments.json ? print_json(report::bisection_json(found)) : print(report::bisection_text(found));
  if (found.bad.result == Probe::Result::untestable) return 2;
  return found.found() ? 0 : 1;
}

}  // namespace

void add_bisect(CLI::App& app, int& status) {
  const auto arguments = std::make_shared<BisectArguments>();
  CLI::App* const command = app.add_subcommand(
      "bisect", "Find the first commit at which your present benchmarks are red");
  command->add_option("good", arguments->request.good, "A commit that is fast")->required();
  command->add_option("bad", arguments->request.bad, "A later commit that is slow")->required();
  command->add_option("-B,--build", arguments->given.build,
                      "The build directory; by default . or build");
  add_given_benchmarks(*command, arguments->given);
  command->add_option("-R", arguments->request.tests, "Only the tests that this pattern matches");
  command->add_option("-C,--config", arguments->config, "The configuration, if there are several");
  command->add_flag("--json", arguments->json, "Print the result as JSON");
  command->footer("Exit status: 0 the commit was found, 1 it was not, 2 an error.");
  command->callback([arguments, &status] { status = bisect_commits(*arguments); });
}

}  // namespace benchgate::cli
