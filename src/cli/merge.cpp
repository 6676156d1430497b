#include "results/merge.h"

#include <CLI/CLI.hpp>

#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "os/file.h"
#include "report/report_folder.h"
#include "report/wording.h"
#include "results/results_json.h"
#include "results/review.h"
#include "results/run_folder.h"
#include "run/run_settings.h"
#include "run/stored_run.h"

namespace benchgate::cli {
namespace {

struct MergeOptions {
  std::vector<std::string> shards;
  std::string out = "bench-results";
  std::string history;
  bool json = false;
};

int merge_files(const MergeOptions& options) {
  std::vector<std::string> files;
  for (const std::string& path : options.shards) {
    const std::string& file =
        files.emplace_back(os::is_folder(path) ? run::results_file_in(path) : path);
    if (os::same_file(file, os::resolve(options.out, "results.json")))
      fail("the merged report would overwrite {}; name another folder with --out", file);
  }
  results::remove_reports(options.out, files);
  const bool strict = run::strictness().value_or(false);
  std::vector<results::ShardResults> shards;
  std::vector<Problem> unreadable;
  for (const std::string& file : files) {
    try {
      shards.push_back({file, results::parse_results(os::read_text(file), file)});
    } catch (const Error& error) {
      // The other shards' report is still worth having.
      unreadable.push_back({"", "merge", error.what()});
    }
  }
  Results merged = results::merge_shards(std::move(shards));
  merged.append({.problems = std::move(unreadable)});
  if (strict) results::refuse_if_inconclusive(merged);
  report::write_reports(merged, options.out,
                        options.history.empty() ? std::nullopt : std::optional(options.history));
  return print_results(merged, options.json);
}

}  // namespace

void add_merge(CLI::App& app, int& status) {
  const auto options = std::make_shared<MergeOptions>();
  CLI::App* const command =
      app.add_subcommand("merge", "Join the shards of a run into one report and one exit status");
  command->add_option("SHARD", options->shards, "Each shard's results.json, or its folder")
      ->required();
  command->add_option("--out", options->out, "The reports' folder (default: bench-results)");
  command->add_option("--history", options->history, "A history folder to chart in report.html")
      ->envname("BENCHGATE_HISTORY");
  command->add_flag("--json", options->json, "Print results.json in place of the table");
  command->callback([options, &status] { status = merge_files(*options); });
}

}  // namespace benchgate::cli
