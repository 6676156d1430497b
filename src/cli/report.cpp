#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "model/console_only.h"
#include "model/text.h"
#include "os/file.h"
#include "report/console.h"
#include "report/exports.h"
#include "report/html.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/reasons.h"
#include "report/report_folder.h"
#include "report/wording.h"
#include "results/results_json.h"
#include "results/run_folder.h"
#include "run/stored_run.h"

namespace benchgate::cli {
namespace {

struct ReportOptions {
  std::string source = ".";
  std::string format;
  std::string out;
  std::string history;
  std::string name;
  bool latest = false;
};

constexpr std::string_view report_formats =
    "text, markdown, html, json, junit, custom-json, custom-json-smaller, custom-json-bigger, bmf, "
    "csv";

struct OneReport {
  /// How its pieces go to standard output.
  void (*print)(std::string_view);
  std::function<void(const TextSink&)> write;
};

/// `source` must outlive the result.
OneReport one_report(std::string_view format, run::StoredRun& source, bool to_console) {
  const Results& results = source.results;
  const auto whole = [](std::string text) {
    return [text = std::move(text)](const TextSink& sink) { sink(text); };
  };
  const auto html = [&](const TextSink& sink) {
    report::write_html(sink, results, report::analysed(std::move(source.timelines)));
  };
  const auto json = [&](const TextSink& sink) {
    results::write_results(sink, results, report::explanation);
  };
  const auto junit = [&](const TextSink& sink) { report::write_junit(sink, results); };
  if (format == "text") {
    const std::string table = report::console_table(results);
    return {print, whole(to_console ? table : for_publishing(table))};
  }
  if (format == "markdown" || format == "md")
    return {print, whole(report::format_markdown(results))};
  if (format == "html") return {print_verbatim, html};
  if (format == "json") return {print_json, json};
  if (format == "junit") return {print_verbatim, junit};
  if (format == "custom-json") {
    warn(report::custom_json_warnings(results));
    return {print_json, whole(report::format_custom_json(results))};
  }
  if (format == "custom-json-smaller")
    return {print_json, whole(report::format_custom_json(results, Better::lower))};
  if (format == "custom-json-bigger")
    return {print_json, whole(report::format_custom_json(results, Better::higher))};
  if (format == "bmf" || format == "bencher")
    return {print_json, whole(report::format_bencher_json(results))};
  if (format == "csv") return {print_verbatim, whole(report::format_figures_csv(results))};
  fail("'{}' is not a format: use one of {}", format, report_formats);
}

void rebuild_reports(const ReportOptions& options) {
  run::StoredRun source =
      run::read_stored_run_at(options.source, options.history, options.name, options.latest);
  warn(source.warnings);
  source.results.append({.notes = source.warnings});
  if (!options.format.empty()) {
    const OneReport one = one_report(lowercase(options.format), source, options.out.empty());
    if (options.out.empty()) return one.write(one.print);
    if (!os::same_file(options.out, options.source) &&
        !os::same_file(options.out, run::results_file_in(options.source)))
      os::discard_file(options.out);
    return os::write_file_in_pieces(options.out, one.write);
  }
  const std::string folder = options.out.empty() ? source.report_folder : options.out;
  results::remove_reports(folder, {options.source, run::results_file_in(options.source)});
  report::write_reports_with_charts(source.results, folder, std::move(source.timelines));
  print(printable(fmt::format("{}\nwrote {} and the other reports beside it\n",
                              report::outcome_line(source.results),
                              os::resolve(folder, "report.html"))));
}

}  // namespace

void add_report(CLI::App& app, int& /*status*/) {
  const auto options = std::make_shared<ReportOptions>();
  CLI::App* const command =
      app.add_subcommand("report", "Rebuild the reports of a run, or export its figures");
  command->add_option("SOURCE", options->source,
                      "A build folder, a results.json, a history folder, a CSV or a data.js "
                      "(default: the current folder)");
  command->add_flag("--latest", options->latest,
                    "Each test's latest result for the present code, from however many runs");
  command->add_option("--format", options->format,
                      fmt::format("Print one report: {}", report_formats));
  command->add_option("--out", options->out, "The reports' folder; with --format, a file");
  command->add_option("--history", options->history, "A history folder to chart")
      ->envname("BENCHGATE_HISTORY");
  command->add_option("--name", options->name, "The name in the history to report on");
  command->callback([options] { rebuild_reports(*options); });
}

}  // namespace benchgate::cli
