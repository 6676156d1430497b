#include <CLI/CLI.hpp>

#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "model/text.h"
#include "os/file.h"
#include "os/process.h"
#include "report/scan_listing.h"
#include "scan/counter.h"

namespace benchgate::cli {
namespace {

struct ScanArguments {
  std::vector<std::string> words;
  CountRule rule;
  std::string colour = "auto";
  bool run = false;
  bool quiet = false;
  bool expect_runs = false;
  bool json = false;
};

void scan_program(const std::vector<std::string>& words,
                  const std::function<void(scan::Stream, std::string_view)>& feed) {
  const Command command{.words = words, .environment = scan::colourless_environment()};
  const os::Outcome outcome = os::run(
      command, {.on_stdout = [&](std::string_view chunk) { feed(scan::Stream::output, chunk); },
                .on_stderr = [&](std::string_view chunk) { feed(scan::Stream::errors, chunk); }});
  if (!outcome.succeeded()) throw Error(os::describe_failure(command, outcome));
}

scan::Count scan_and_list(const ScanArguments& arguments, const std::string& name) {
  report::ScanListing listing(arguments.colour == "auto" ? colour_wanted()
                                                         : arguments.colour == "always");
  scan::Counter::Observer observer;
  if (!arguments.quiet && !arguments.json) {
    observer = [&](std::string_view line, std::size_t number, scan::Counter::Role role) {
      listing.add(line, number, role);
    };
  }
  scan::Counter counter(arguments.rule, name, observer);
  const auto print_listed = [&] {
    if (!listing.text().empty()) print(listing.text());
    listing.clear();
  };
  const auto feed = [&](scan::Stream stream, std::string_view chunk) {
    counter.feed(stream, chunk);
    print_listed();
  };
  if (arguments.run) {
    scan_program(arguments.words, feed);
  } else {
    os::stream_file(arguments.words[0],
                    [&](std::string_view chunk) { feed(scan::Stream::output, chunk); });
  }
  scan::Count count = counter.finish();
  print_listed();
  return count;
}

int scan_trace(const ScanArguments& arguments) {
  if (!arguments.run && arguments.words.size() > 1) {
    fail("scan takes one file; to scan a program's output, write: --run -- {}",
         shell_line(arguments.words));
  }
  const CountRule rule = scan::with_preset(arguments.rule);
  if (rule.pattern.empty()) fail("give the line format with --count REGEX or --preset NAME");
  const std::string name = arguments.words[0] == "-" ? "stdin" : arguments.words[0];
  const scan::Count count = scan_and_list(arguments, name);
  if (count.value == 0 && !rule.scans() && rule.expect.empty()) {
    fail("{}: no line matches the line format '{}'; give --expect if none is a valid count", name,
         rule.pattern);
  }

  const bool passed = (count.value > 0) == arguments.expect_runs;
  std::string finding = report::scan_finding(count, rule);
  if (!passed && arguments.expect_runs) finding += "\n--expect-runs asks for at least one";
  if (arguments.json) {
    const Figure figure{{.row = name,
                         .metric = {"count", "", Better::exact},
                         .value = static_cast<double>(count.value)}};
    return print_results(
        {.figures = {figure}, .guards = {{.name = "scan", .passed = passed, .message = finding}}},
        true);
  }
  print((arguments.quiet ? "" : "\n") + report::scan_table(count, rule) + printable(finding) +
        '\n');
  return passed ? 0 : 1;
}

}  // namespace

void add_scan(CLI::App& app, int& status) {
  const auto arguments = std::make_shared<ScanArguments>();
  CountRule& rule = arguments->rule;
  CLI::App& command = *app.add_subcommand("scan", "Find runs of marked lines in a trace");
  command.footer("Exit status: 1 when a run is found, or with --expect-runs, when none is.");
  command.add_option("FILE", arguments->words, "The trace; - is standard input")->required();
  command.add_flag("--run", arguments->run, "Scan a program's output: --run -- CMD...");
  const auto add = [&](const char* name, auto& value, const char* form, const std::string& help) {
    return command.add_option(name, value, help)->type_name(form)->allow_extra_args(false);
  };
  add("--preset", rule.preset, "NAME", "Ready settings: " + join(scan::preset_names(), ", "));
  add("--count", rule.pattern, "REGEX", "The line format; its named groups are the fields");
  add("--where", rule.where, "FIELD=REGEX", "Select lines by a whole field; all must hold");
  add("--mark", rule.mark, "FIELD=REGEX", "Which selected lines are marked; all must hold");
  add("--run-length", rule.run_length, "N[+]",
      "Count runs of exactly N marked lines, or N or more");
  add("--group-by", rule.group_by, "FIELD", "Follow each value of this field on its own");
  add("--expect", rule.expect, "REGEX", "Some line must match this");
  add("--show", rule.show, "LABEL=REGEX", "Also count the lines that match this");
  command.add_flag("--expect-runs", arguments->expect_runs, "Fail when no run is found");
  command
      .add_flag("--color{always}", arguments->colour,
                "Colour the lines: --color=always, never or auto")
      ->check(CLI::IsMember({"always", "never", "auto"}).description(""));
  command.add_flag("-q,--quiet", arguments->quiet, "Leave out the lines");
  command.add_flag("--json", arguments->json, "Print results.json");
  command.callback([arguments, &status] { status = scan_trace(*arguments); });
}

}  // namespace benchgate::cli
