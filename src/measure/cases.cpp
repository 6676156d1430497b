#include "measure/cases.h"

#include "formats/harness.h"
#include "measure/invocation.h"
#include "model/console_only.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

std::string harness_output(const Source& source, std::vector<std::string> words,
                           Executor& executor) {
  Command command = with_reps(source.command, source.sampling.reps.value_or(1));
  command.words = std::move(words);
  std::string output;
  const os::Outcome outcome = executor.run({command, {os::collector(output, command)}});
  // Catch2 v2 exits with the number of cases that it listed.
  if (outcome.end != os::Outcome::End::exited) throw RunFailed(command, outcome);
  return output;
}

}  // namespace

bool has_cases(const Source& source, Executor& executor) {
  const ToolFormat* const format = source.as<ToolFormat>();
  if (format == nullptr || !formats::Harness::drives(format->name)) return false;
  std::optional<std::string>& help = format->listing->help;
  if (!help) {
    std::vector<std::string> words = source.command.words;
    words.emplace_back("--help");
    help = harness_output(source, std::move(words), executor);
  }
  return help->find("--benchmark_filter") != std::string::npos ||
         help->find("--list-tests") != std::string::npos;
}

const std::vector<std::string>& cases_of(const Source& source, Executor& executor) {
  const ToolFormat* const format = source.as<ToolFormat>();
  if (format != nullptr && format->listing->cases) return *format->listing->cases;
  const std::vector<std::string>& words = source.command.words;
  if (format == nullptr || !has_cases(source, executor)) {
    fail("`{}` is no {} program: its --help names no way to list cases", shown_command(words),
         format != nullptr ? format->name : "Google Benchmark or Catch2");
  }
  const formats::Harness harness(format->name, format->listing->help.value_or(""));
  const std::string listing = harness_output(source, harness.listing(words), executor);
  auto cases =
      harness.cases_in(listing, harness_output(source, harness.empty_listing(words), executor));
  std::erase_if(cases, [&](const std::string& name) {
    return any_glob_matches(source.as<SelfReported>()->excluded_rows,
                            source.benchmark + '/' + name);
  });
  return format->listing->cases.emplace(std::move(cases));
}

}  // namespace benchgate::measure
