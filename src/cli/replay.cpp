#include <CLI/CLI.hpp>

#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "model/error.h"
#include "results/results_json.h"

#ifdef BENCHGATE_HAS_REPLAY
#include "os/system.h"
#include "replay/replay.h"
#include "scan/assignment.h"
#endif

namespace benchgate::cli {
namespace {

struct ReplayArguments {
  std::vector<std::string> files;
  std::vector<std::string> modules;
  std::vector<std::string> inputs;
  std::string call_iterations = "1";
  std::string trials = "5";
  std::string min_time = "0.4s";
  std::string timeout = "10min";
  bool per_call = false;
  bool json = false;
  bool for_runner = false;
};

#ifdef BENCHGATE_HAS_REPLAY

replay::Options replay_settings(const ReplayArguments& arguments) {
  constexpr long most_trials = 1'000'000;
  replay::Options settings{.per_call = arguments.per_call};
  std::string_view option;
  try {
    option = "--module";
    for (const std::string& text : arguments.modules) {
      const scan::Assignment module(text, "<name>=<path>");
      if (!settings.modules.emplace(module.name, module.value).second) {
        fail("'{}' is given twice", module.name);
      }
    }
    option = "--input";
    for (const std::string& text : arguments.inputs) {
      settings.inputs.push_back(replay::parse_input(text));
    }
    option = "--call-iterations";
    settings.call_iterations = parse_whole_number(arguments.call_iterations, 1);
    option = "--trials";
    const long trials = parse_whole_number(arguments.trials, 1);
    if (trials > most_trials) fail("{} is over the limit of {}", trials, most_trials);
    settings.trials = static_cast<int>(trials);
    option = "--min-time";
    settings.min_time = parse_duration(arguments.min_time);
    option = "--timeout";
    settings.timeout = parse_timeout(arguments.timeout);
  } catch (const Error& error) {
    fail("{}: {}", option, error.what());
  }
  return settings;
}

int replay_traces(const ReplayArguments& arguments) {
  Results results{
      .origin = {os::machine_description()}, .unix_time = os::unix_time(), .mode = Mode::run};
  results.figures = replay::replay_files(arguments.files, replay_settings(arguments));
  if (arguments.for_runner) {
    print_verbatim(results::format_results(results));
    return results.exit_status();
  }
  for (const Figure& figure : results.figures) {
    // The table gives only the reasons for failures.
    if (arguments.json || figure.failed() || figure.note.empty()) continue;
    results.notes.push_back(figure.row + ": " + figure.note);
  }
  return print_results(results, arguments.json);
}

#else

int replay_traces(const ReplayArguments&) {
  fail(
      "this build can't replay traces; install libyaml and libffi (libyaml-dev, libffi-dev) and "
      "build Benchgate again");
}

#endif

}  // namespace

void add_replay(CLI::App& app, int& status) {
  const auto arguments = std::make_shared<ReplayArguments>();
  CLI::App& command = *app.add_subcommand("replay", "Time the calls that traces record");
  command.add_option("FILE", arguments->files, "YAML traces; each gives one row")->required();
  command.add_option("--module", arguments->modules, "A shared library for a module")
      ->type_name("NAME=PATH")
      ->allow_extra_args(false);
  command.add_option("--input", arguments->inputs, "The next !input, such as 4xf32=1,2,3,4")
      ->type_name("VALUE")
      ->allow_extra_args(false);
  command.add_option("--call-iterations", arguments->call_iterations, "Repeats of each call (1)")
      ->type_name("N");
  command.add_flag("--per-call", arguments->per_call, "Add each call's share and the peak memory");
  command.add_option("--trials", arguments->trials, "Samples of each time (5)")->type_name("N");
  command.add_option("--min-time", arguments->min_time, "The length of a trial (0.4s)")
      ->type_name("DURATION");
  command.add_option("--timeout", arguments->timeout, "The limit for one trace (10min)")
      ->type_name("DURATION");
  command.add_flag("--json", arguments->json, "Print results.json");
  command.add_flag("--for-runner", arguments->for_runner)->group("");
  command.callback([arguments, &status] { status = replay_traces(*arguments); });
}

}  // namespace benchgate::cli
