#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/timing_options.h"
#include "explain/explain.h"
#include "model/text.h"
#include "report/console.h"
#include "run/comparison.h"
#include "run/run_settings.h"

namespace benchgate::cli {
namespace {

int compare_commands(const TimingOptions& options, const std::array<std::string, 2>& lines) {
  const std::vector<Source> references = options.sources_for(lines[1], split_words(lines[0]));
  const std::vector<Source> candidates = options.sources_for(lines[1], split_words(lines[1]));
  for (const Source& source : {references[0], candidates[0]}) {
    for (const std::string& word : source.command.words) {
      if (std::ranges::count(shell_operators, word) == 0) continue;
      warn({fmt::format("no shell runs a command, so {} is a plain argument; use sh -c", word)});
    }
  }
  Results results = {.origin = {os::machine_description()}, .against = lines[0]};
  measure::Executor executor;
  const explain::Effort effort = run::effort_for_causes();
  const judge::Terms terms = {judge::ErrorBudget().split(candidates.size())};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Milliseconds start = executor.now();
    std::vector<Figure> figures =
        run::compare_sources(references[i], candidates[i], terms, executor);
    explain::add_causes(
        figures,
        {{references[i], candidates[i]}, {os::real_path(".")}, effort, executor.now() - start},
        executor);
    results.append({.figures = std::move(figures)});
  }
  if (options.json) return print_results(results, true);
  print(report::console_verdicts(results));
  return results.exit_status();
}

}  // namespace

void add_compare(CLI::App& app, int& status) {
  CLI::App* const command =
      app.add_subcommand("compare", "Run two commands side by side: is B worse than A?");
  const auto options = std::make_shared<TimingOptions>(*command);
  options->add("TOLERANCE", "SHARE", "How much worse B may be (default: 10%)");
  options->add("MIN_DELTA", "AMOUNT", "A difference that is too small to matter");
  options->add("MAX_TIME", "DURATION", "How long to go on while undecided (default: 30s)");
  options->add("PAIRING", "METHOD", "auto, alternate, lockstep or shared-core");
  const auto lines = std::make_shared<std::array<std::string, 2>>();
  command->add_option("A", (*lines)[0], "The reference, as one quoted word; no shell runs it")
      ->required();
  command->add_option("B", (*lines)[1], "The candidate")->required();
  command->callback([options, lines, &status] { status = compare_commands(*options, *lines); });
}

}  // namespace benchgate::cli
