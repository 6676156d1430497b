#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <sstream>

#include "cli/commands.h"
#include "cli/output.h"
#include "os/file_watch.h"
#include "os/launch.h"
#include "os/process.h"
#include "os/stack_samples.h"

namespace benchgate::cli {
namespace {

constexpr int error_status = 2;

void add_commands_for_people(CLI::App& app, const std::vector<std::string>& cmake_arguments,
                             int& status) {
  // Measuring and judging
  add_against(app, cmake_arguments, status);
  add_measure(app, status);
  add_compare(app, status);
  add_bisect(app, status);
  add_doctor(app, status);

  // Saved figures
  add_check(app, status);
  add_save(app, status);
  add_selftest(app, status);

  // Other tools' output
  add_import(app, status);

  // Traces
  add_scan(app, status);
  add_replay(app, status);

  // Stored runs
  add_history(app, status);
  add_merge(app, status);
  add_report(app, status);
}

int dispatch(int argc, char** argv) {
  CLI::App app("A performance-regression gate for CMake and CTest.", "benchgate");
  app.set_version_flag("--version", "benchgate " BENCHGATE_VERSION);
  app.footer("Exit status: 0 fine, 1 a regression or a failed guard, 2 an error or wrong usage.");
  app.require_subcommand(1);
  int status = 0;

  // The parser would take the first of CMake's arguments for a missing REF.
  std::vector<std::string> cmake_arguments;
  char** const mark = std::find(argv, argv + argc, std::string_view("--"));
  if (mark != argv + argc && std::string_view(argv[1]) == "against") {
    cmake_arguments.assign(mark + 1, argv + argc);
    argc = static_cast<int>(mark - argv);
  }

  add_run(app, status);
  // Each test pays for this start-up, and declaring the other commands is a fair part of it.
  if (argc < 2 || std::string_view(argv[1]) != "run")
    add_commands_for_people(app, cmake_arguments, status);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::ostringstream complaint;
    status = app.exit(error, std::cout, complaint) == 0 ? 0 : error_status;
    print_error(complaint.str());
  }
  return status;
}

}  // namespace
}  // namespace benchgate::cli

int main(int argc, char** argv) {
  benchgate::os::act_as_launcher(argc, argv);
  benchgate::os::act_as_file_watcher(argc, argv);
  try {
    benchgate::os::act_as_stack_sampler(argc, argv);
    return benchgate::cli::dispatch(argc, argv);
  } catch (const benchgate::os::Interrupted& interrupt) {
    benchgate::os::end_by(interrupt);
  } catch (const std::bad_alloc&) {
    std::fputs("benchgate: error: out of memory\n", stderr);
  } catch (const std::exception& error) {
    benchgate::cli::print_error(fmt::format("benchgate: error: {}\n", error.what()));
  }
  return benchgate::cli::error_status;
}
