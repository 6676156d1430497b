#include <CLI/CLI.hpp>

#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "formats/formats.h"
#include "formats/json.h"
#include "model/error.h"
#include "model/text.h"
#include "os/file.h"

namespace benchgate::cli {
namespace {

struct ImportOptions {
  std::string file;
  std::string format;
  std::string suite = "main";
  formats::Selection selection;
};

int import_file(const ImportOptions& options) {
  const std::string text = os::read_text(options.file);
  const std::string name = options.file == "-" ? "standard input" : options.file;
  const auto format = options.format.empty() ? formats::detect_format(text) : options.format;
  if (!format) {
    formats::check_json_depth({text, name});
    fail_at(
        name, 1, "{}; name one with --format: {}",
        trim(text).empty() ? "it is empty, so it has no format" : "its format is not recognised",
        join(formats::format_names(), ", "));
  }
  Results results;
  results.figures = formats::read_figures(*format, text, name, "", options.selection);
  for (Figure& figure : results.figures) figure.suite = options.suite;
  return print_results(results, /*json=*/true);
}

}  // namespace

void add_import(CLI::App& app, int& status) {
  const auto options = std::make_shared<ImportOptions>();
  CLI::App* const command =
      app.add_subcommand("import", "Print another tool's report as results.json");
  command->add_option("FILE", options->file, "The report; - is standard input")->required();
  command->add_option("--format", options->format,
                      join(formats::format_names(), ", ") + " (default: recognised)");
  command->add_option("--metrics", options->selection.metrics, "Keep the metrics that match a glob")
      ->allow_extra_args(false);
  command->add_option("--suite", options->suite, "The figures' suite (default: main)");
  command->callback([options, &status] { status = import_file(*options); });
}

}  // namespace benchgate::cli
