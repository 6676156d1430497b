#include <CLI/CLI.hpp>

#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/timing_options.h"
#include "measure/sources.h"
#include "model/error.h"
#include "model/text.h"
#include "os/system.h"
#include "report/reasons.h"
#include "report/wording.h"
#include "run/comparison.h"
#include "stats/summary.h"

namespace benchgate::cli {
namespace {

std::string summary_line(const Figure& figure) {
  const auto shown = [&](double value) { return report::with_unit(figure, value); };
  std::string line = fmt::format("{:<15} {}", figure.metric.name, shown(*figure.value));
  if (figure.samples.size() > 1) {
    const auto [least, most] = std::ranges::minmax(figure.samples);
    line += fmt::format("  ({} to {}, spread {:.1f}%, {} trials)", shown(least), shown(most),
                        *figure.value == 0 ? 0 : 100 * *figure.stddev / *figure.value,
                        figure.samples.size());
  }
  return line + (figure.settled ? "\n" : ", never settled\n");
}

int measure_command(const TimingOptions& options, const std::vector<std::string>& words) {
  Results results = {.origin = {os::machine_description()}, .mode = Mode::run};
  measure::Executor executor;
  for (const Source& source : options.sources_for(shell_line(words), words)) {
    const ProgressLine progress;
    progress.draw("warming up");
    Milliseconds next_drawing(0);
    const auto show = [&](long done, long planned) {
      if (os::monotonic_time() < next_drawing) return;
      next_drawing = os::monotonic_time() + Milliseconds(100);
      progress.draw(fmt::format("trial {} of {}", std::min(done + 1, planned), planned));
    };
    results.append(
        {.figures = run::measure_alone(source, measure::sampler_for(source, executor), {}, show)});
  }
  if (options.json || results.failed()) return print_results(results, options.json);
  for (const Figure& figure : results.figures) {
    print(summary_line(figure));
    if (report::needs_explanation(figure)) warn({report::explanation(figure)});
  }
  return 0;
}

}  // namespace

void add_measure(CLI::App& app, int& status) {
  CLI::App* const command = app.add_subcommand("measure", "Time one command");
  const auto options = std::make_shared<TimingOptions>(*command);
  options->add("TRIALS", "N", "Timed runs (default: 5)");
  options->add("STATISTIC", "NAME", "median, mean or min");
  options->add("MAX_STDDEV", "SHARE", "Take further rounds until the spread is within this");
  options->add("MAX_ROUNDS", "N", "The most rounds (default: 5)");
  // The words after the program are its arguments. They are no list option, because CLI11 would
  // split a word such as [a,b].
  const auto program = std::make_shared<std::string>();
  command->add_option("command", *program, "The program and its arguments, after --")->required();
  command->prefix_command();
  command->callback([command, options, program, &status] {
    std::vector<std::string> words = command->remaining();
    if (!words.empty() && words[0] == "--") {
      words.erase(words.begin());
    } else if (!words.empty() && words[0].starts_with('-')) {
      fail("{} is no option of measure; put the command after --", words[0]);
    }
    words.insert(words.begin(), *program);
    status = measure_command(*options, words);
  });
}

}  // namespace benchgate::cli
