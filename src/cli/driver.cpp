#include "cli/driver.h"

#include <algorithm>

#include "model/error.h"
#include "model/text.h"
#include "model/timeline.h"
#include "report/console.h"
#include "results/results_json.h"
#include "results/run_folder.h"

namespace benchgate::cli {
namespace {

/// These files lie beside the one for the run's results.
constexpr const char* pipe_ending = ".progress";
constexpr const char* shared_ending = ".so-far";
constexpr std::string_view step_mark = "progress: ";
constexpr std::string_view reminder_mark = "reminder: ";

Results read_results(const std::string& file) {
  return results::parse_results(os::read_bytes(file), file);
}

void print_figures_so_far(const std::string& folder) {
  Results known;
  std::map<std::string, std::size_t> places;
  for (const std::string& name : os::list_folder(folder)) {
    if (name.starts_with('.')) continue;
    for (Figure& figure : read_results(os::resolve(folder, name)).figures) {
      const auto [place, is_new] = places.emplace(figure_key(figure), known.figures.size());
      if (is_new) known.figures.emplace_back();
      known.figures[place->second] = std::move(figure);
    }
  }
  print('\n' + report::console_rows(known, colour_wanted()) +
        (known.figures.empty() ? "interrupted before any figure was known\n"
                               : "interrupted: this is what was known so far\n"));
}

os::ChunkSink progress_reader(ProgressLine& progress) {
  return [&progress, pending = std::string()](std::string_view chunk) mutable {
    pending += chunk;
    for (std::size_t end = 0; (end = pending.find('\n')) != std::string::npos;
         pending.erase(0, end + 1)) {
      const std::string_view line(pending.data(), end);
      if (line.starts_with(step_mark)) progress.show_step(line.substr(step_mark.size()));
      if (line.starts_with(reminder_mark)) progress.remind(line.substr(reminder_mark.size()));
    }
  };
}

void print_whole_run(const spec::Catalog& project, const Results& results, const Drive& drive) {
  if (drive.json) return static_cast<void>(print_results(results, true));
  if (!results.against.empty()) print(printable("against " + results.against + "\n\n"));
  if (drive.with_links) print(report::console_links(results));
  print(report::console_table(results, {colour_wanted(), report::TableStyle::alone}));
  print(printable("page: " + results::reports_folder(project) + "/report.html\n"));
}

}  // namespace

int drive_ctest(const spec::Catalog& project, const Drive& drive, ProgressLine& progress) {
  const std::string folder =
      fmt::format("{}/benchgate/driven-{:x}", project.binary_dir, os::random_seed());
  const std::string file = folder + "/results.json";
  os::make_folders(file + shared_ending);
  Command ctest = {.words = {project.ctest, "-C", project.config, "-L", "^bench$",
                             "--output-on-failure", "--no-tests=error"},
                   .environment = drive.environment,
                   .working_directory = project.binary_dir,
                   .timeout = std::chrono::hours(24 * 365)};
  if (!drive.tests.empty()) ctest.words.insert(ctest.words.end(), {"-R", drive.tests});
  ctest.environment.push_back(fmt::format("{}={}", results::driver_variable, file));
  std::string output;
  const os::Outcome outcome = os::run(ctest, {.on_stdout = appending_to(output),
                                              .on_stderr = appending_to(output),
                                              .report_pipe = file + pipe_ending,
                                              .on_report = progress_reader(progress),
                                              .before_ending = [&] {
                                                progress.wipe();
                                                if (!drive.json)
                                                  print_figures_so_far(file + shared_ending);
                                                os::remove_all(folder);
                                              }});
  progress.wipe();
  const auto results = os::exists(file) ? std::optional(read_results(file)) : std::nullopt;
  os::remove_all(folder);
  // Only CTest can tell of a test that is not Benchgate's, or that could not start.
  const bool is_unexplained = !results || (!outcome.succeeded() && !results->failed());
  if (is_unexplained) print_error(output);
  if (!results) {
    fail("no benchmark ran{}; list them with\n  {}",
         drive.tests.empty() ? "" : fmt::format(" whose test matches '{}'", drive.tests),
         shell_line({"ctest", "--test-dir", project.binary_dir, "-L", "bench", "-N"}));
  }
  print_whole_run(project, *results, drive);
  if (!is_unexplained) return results->exit_status();
  print_error("failed: CTest reports a failure of its own, which stands above\n");
  return 2;
}

std::optional<DriverLink> DriverLink::of_this_run() {
  const auto file = os::environment(results::driver_variable);
  return file && os::exists(*file + pipe_ending) ? std::optional(DriverLink(*file)) : std::nullopt;
}

void DriverLink::follow(measure::Timekeeper& time) const {
  const auto sender = [&](std::string_view mark) {
    return [mark, pipe = file_ + pipe_ending](const std::string& text) {
      os::append_file(pipe, fmt::format("{}{}\n", mark, replace_all(printable(text), "\n", " ")));
    };
  };
  time.on_progress = sender(step_mark);
  time.on_reminder = sender(reminder_mark);
}

void DriverLink::share(const std::string& suite, std::vector<Figure> figures) const {
  for (Figure& figure : figures) figure.suite = suite;
  os::write_file(fmt::format("{}{}/{:020.3f}", file_, shared_ending, os::monotonic_time().count()),
                 results::format_results({.figures = std::move(figures)}));
}

void DriverLink::hand_over(const Results& whole_run) const {
  os::write_file(file_, results::format_results(whole_run));
}

}  // namespace benchgate::cli
