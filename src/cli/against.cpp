#include <CLI/CLI.hpp>

#include <memory>

#include "cli/commands.h"
#include "cli/driver.h"
#include "model/error.h"
#include "model/text.h"
#include "reference/choice.h"
#include "reference/tools/cmake.h"
#include "run/given_build.h"
#include "run/run_settings.h"

namespace benchgate::cli {
namespace {

struct AgainstArguments {
  run::GivenBuild given;
  Drive drive;
  std::string ref;
  bool previous = false;
  std::string reference_arguments;
  std::string precision;
  std::string faster_by;
};

bool is_build_directory(const std::string& source, const std::string& ref) {
  return os::exists(ref + "/CMakeCache.txt") && !reference::find_commit(source, ref);
}

/// A wrong ref is refused here, before anything is built.
std::string choose_against(const AgainstArguments& arguments, const std::string& source) {
  if (is_build_directory(source, arguments.ref)) return os::real_path(arguments.ref);
  if (!reference::find_commit(source, "HEAD")) {
    reference::require_usable_git(source);
    fail(
        "{} is in no git repository with a commit; commit the version to compare with, or name its "
        "build directory",
        source);
  }
  if (arguments.previous) return std::string(reference::previous_work_tree);
  if (!arguments.ref.empty()) {
    const std::string commit = reference::require_commit(source, arguments.ref).hash;
    if (commit != reference::find_commit(source, arguments.ref) &&
        commit == reference::find_commit(source, "HEAD") && arguments.reference_arguments.empty() &&
        !reference::work_tree_around(source).dirty) {
      fail(
          "{0} is ahead of HEAD, and you have changed nothing, so your work would only meet "
          "itself. To compare with the branch's tip, name {0}~0",
          arguments.ref);
    }
    return arguments.ref;
  }
  std::string of_build =
      reference::value_in(reference::read_cache(arguments.given.build), "BENCHGATE_AGAINST");
  if (!arguments.given.build.empty() && !of_build.empty()) return of_build;
  const auto against = reference::default_against(source, !arguments.reference_arguments.empty());
  if (!against) {
    fail(
        "this clone doesn't tell where your work branched off; name a commit, as in `benchgate "
        "against HEAD`, or get the history with `git fetch --unshallow`");
  }
  return *against;
}

int compare_with_reference(const AgainstArguments& arguments) {
  const std::string source = arguments.given.find_source();
  const std::string against = choose_against(arguments, source);
  Drive drive = arguments.drive;
  if (drive.tests.empty()) drive.tests = arguments.given.default_tests();
  // The project's own tests may have the label too, and nothing here builds them.
  if (drive.tests.empty()) drive.tests = "^bench[.]";
  drive.environment = {"BENCHGATE_MODE=check",
                       "BENCHGATE_AGAINST=" + against,
                       "BENCHGATE_REFERENCE_ARGS=" + arguments.reference_arguments,
                       "BENCHGATE_PRECISION=" + arguments.precision,
                       "BENCHGATE_FASTER_BY=" + arguments.faster_by,
                       "BENCHGATE_EXPLAIN=" + os::environment("BENCHGATE_EXPLAIN").value_or("all")};
  ProgressLine progress;
  measure::Timekeeper time;
  time.on_progress = std::bind_front(&ProgressLine::show_step, &progress);
  // A build directory is compared with the user's own programs, so those must be built. A commit is
  // compared with the candidate's slot.
  if (is_build_directory(source, against))
    static_cast<void>(arguments.given.provide(source, reference::programs_target, time));
  return drive_ctest(arguments.given.provide(source, reference::tests_target, time), drive,
                     progress);
}

std::string fault_in_aim(const std::string& text) {
  try {
    run::parse_aim(text);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

void add_given_benchmarks(CLI::App& command, run::GivenBuild& given) {
  command.add_option("--run", given.commands, "A command to time; its first word may be a target")
      ->type_name("'CMD'")
      ->allow_extra_args(false);
  command.add_option("--benchmarks", given.benchmarks_file, "A file of add_benchmark() calls")
      ->type_name("FILE");
  command.add_option("-S", given.source, "The project; by default the one around this folder")
      ->type_name("SOURCE");
}

void add_against(CLI::App& app, const std::vector<std::string>& cmake_arguments, int& status) {
  const auto arguments = std::make_shared<AgainstArguments>();
  arguments->given.cmake_arguments = cmake_arguments;
  CLI::App* const command =
      app.add_subcommand("against", "Is my work faster or slower than another version, and why?");
  CLI::Option* const ref =
      command->add_option("REF", arguments->ref,
                          "A commit or a build directory; by default where your work branched off");
  command
      ->add_flag("--previous", arguments->previous, "Compare with the last state that was measured")
      ->excludes(ref);
  add_given_benchmarks(*command, arguments->given);
  command
      ->add_option("--reference-args", arguments->reference_arguments,
                   "Further CMake arguments for the reference")
      ->type_name("ARGS")
      ->envname("BENCHGATE_REFERENCE_ARGS");
  command
      ->add_option("--precision", arguments->precision,
                   "Measure until each change is known this closely")
      ->type_name("SHARE")
      ->envname("BENCHGATE_PRECISION")
      ->check(fault_in_aim);
  command
      ->add_option("--faster-by", arguments->faster_by,
                   "Fail unless each time is proved to have fallen by this")
      ->type_name("SHARE")
      ->envname("BENCHGATE_FASTER_BY")
      ->check(fault_in_aim);
  command
      ->add_option("-B", arguments->given.build,
                   "A build directory; by default .benchgate in the project")
      ->type_name("BUILD");
  command->add_option("-C,--config", arguments->given.config,
                      "The configuration; by default RelWithDebInfo");
  command->add_option("-R", arguments->drive.tests, "Only the tests that this pattern matches")
      ->type_name("REGEX");
  command->add_flag("--json", arguments->drive.json, "Print results.json in place of the table");
  command->footer("Arguments after -- go to CMake, for both sides.");
  command->callback([arguments, &status] { status = compare_with_reference(*arguments); });
}

}  // namespace benchgate::cli
