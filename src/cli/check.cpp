#include <CLI/CLI.hpp>

#include <memory>

#include "baseline/table.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "model/error.h"
#include "model/text.h"
#include "os/file.h"
#include "os/system.h"
#include "report/junit.h"
#include "results/saved_rows.h"
#include "run/run_settings.h"

namespace benchgate::cli {
namespace {

struct CheckArguments {
  std::string rows;
  std::string baseline;
  std::string suite;
  std::string out;
  std::string junit;
  std::string tolerance;
  std::string min_delta;
  bool exact = false;
  bool json = false;
};

/// The option's value, else the variable's, else nothing. An Error names the one that was read.
template <typename Parse>
auto check_setting(const char* option, const std::string& given, const char* variable, Parse parse)
    -> std::optional<decltype(parse(given))> {
  const auto text = given.empty() ? os::environment(variable) : given;
  if (!text) return std::nullopt;
  try {
    return parse(*text);
  } catch (const Error& error) {
    fail("{}: {}", given.empty() ? variable : option, error.what());
  }
}

results::CheckOptions check_options(const CheckArguments& arguments) {
  return {check_setting("--tolerance", arguments.tolerance, "BENCHGATE_TOLERANCE", parse_share),
          check_setting("--min-delta", arguments.min_delta, "BENCHGATE_MIN_DELTA", parse_amount),
          run::strictness(), arguments.exact};
}

Results checked_results(const CheckArguments& arguments) {
  const results::CheckOptions options = check_options(arguments);
  const auto load = [&](const std::string& path) {
    return results::select_suite(results::parse_saved_rows(os::read_text(path), path),
                                 arguments.suite, arguments.baseline);
  };
  Results rows = load(arguments.rows);
  if (arguments.baseline != "-" && !os::exists(arguments.baseline)) {
    fail("there is no baseline {}; make one with: {}", arguments.baseline,
         shell_line(
             {"benchgate", "save", "--from", arguments.rows, "--baseline", arguments.baseline}));
  }
  return results::check_rows(std::move(rows), load(arguments.baseline), options);
}

/// Removes the earlier check's reports, so that a check which is killed or can't write leaves none.
void remove_old_outputs(const CheckArguments& arguments) {
  const auto holds = [](const std::string& output, const std::string& input) {
    return os::is_regular_file(output) && os::same_file(output, input);
  };
  for (const std::string& output : {arguments.out, arguments.junit}) {
    if (holds(output, arguments.baseline)) {
      fail("{} is the baseline, which a check never writes; use benchgate save", output);
    }
  }
  if (holds(arguments.junit, arguments.rows)) {
    fail("--junit would overwrite the rows, {}; name another file", arguments.junit);
  }
  os::discard_file(arguments.junit);
  if (!holds(arguments.out, arguments.rows)) os::discard_file(arguments.out);
}

int check(const CheckArguments& arguments) {
  remove_old_outputs(arguments);
  const auto write_junit = [&](const Results& results) {
    if (!arguments.junit.empty()) os::write_file(arguments.junit, report::junit_xml(results));
  };
  Results results;
  try {
    results = checked_results(arguments);
    if (!arguments.out.empty()) os::write_file(arguments.out, baseline::format_table(results));
  } catch (const Error& error) {
    write_junit({.problems = {{arguments.suite, "check", error.what()}}});
    throw;
  }
  write_junit(results);
  return print_results(results, arguments.json);
}

}  // namespace

void add_check(CLI::App& app, int& status) {
  const auto arguments = std::make_shared<CheckArguments>();
  CLI::App* const command =
      app.add_subcommand("check", "Judge saved figures against a baseline, with no timing");
  const auto option = [&](const char* name, const char* type, std::string& value,
                          const char* help) {
    return command->add_option(name, value, help)->type_name(type);
  };
  option("--rows", "FILE", arguments->rows,
         "A table, a results.json or another tool's output; - is standard input")
      ->required();
  option("--baseline", "FILE", arguments->baseline, "What to compare with, in any of those forms")
      ->required();
  option("--suite", "NAME", arguments->suite,
         "The suite, where the rows hold several (default: the baseline's name)");
  option("--tolerance", "SHARE", arguments->tolerance, "Overrides every figure's, e.g. 5%");
  option("--min-delta", "AMOUNT", arguments->min_delta,
         "Overrides that of every figure of its dimension, e.g. 0.1ms");
  option("--out", "FILE", arguments->out, "Write the rows as a table");
  option("--junit", "FILE", arguments->junit, "Write the verdicts as JUnit XML");
  command->add_flag("--exact", arguments->exact, "Judge only the exact figures, such as counts");
  command->add_flag("--json", arguments->json, "Print results.json in place of the table");
  command->callback([arguments, &status] { status = check(*arguments); });
}

}  // namespace benchgate::cli
