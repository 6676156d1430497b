#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "history/history.h"
#include "history/history_csv.h"
#include "history/upkeep.h"
#include "model/text.h"
#include "model/unit.h"
#include "os/system.h"
#include "report/history.h"
#include "report/reasons.h"
#include "results/results_json.h"

namespace benchgate::cli {
namespace {

struct HistoryOptions {
  std::string folder;
  std::vector<std::string> files;
  std::string name;
  std::string suite;
  std::string row_prefix;
  std::string keep;
  std::string keep_days;
  std::string min_change = "0";
  std::string out;
  bool json = false;
  bool dry_run = false;

  [[nodiscard]] std::optional<std::string> only_name() const {
    return name.empty() ? std::nullopt : std::optional(name);
  }
  [[nodiscard]] std::string name_to_store() const { return name.empty() ? "main" : name; }
};

using Notes = std::vector<std::string>;

void list_history(const HistoryOptions& options, Notes& notes) {
  std::vector<report::ListedRun> runs;
  for (const std::string& name : history::chosen_names(options.folder, options.only_name())) {
    history::visit_history(options.folder, name, notes,
                           [&](const std::string& path, const Results& run) {
                             runs.push_back({name,
                                             path,
                                             {run.commit, run.unix_time, run.origin, run.dirty},
                                             run.figures.size(),
                                             static_cast<std::size_t>(run.count(Verdict::unjudged)),
                                             run.outcome()});
                           });
  }
  options.json ? print_json(report::format_run_list_json(runs, notes))
               : print(report::format_run_list(runs));
}

void add_runs(const HistoryOptions& options, Notes& notes) {
  std::vector<Results> runs;
  for (const std::string& file : options.files) {
    runs.push_back(results::parse_results(os::read_text(file), file));
    if (runs.back().figures.empty()) fail("{} has no figures to store", file);
  }
  for (const Results& run : runs) {
    const std::string path =
        history::add_to_history(options.folder, options.name_to_store(), run, report::explanation);
    print(printable("stored " + path + '\n'));
    history::dated_in_future(run, path, notes);
  }
}

void prune_history(const HistoryOptions& options, Notes& notes) {
  if (options.keep.empty() && options.keep_days.empty())
    fail("say what stays: --keep, --keep-days or both");
  history::PruneRule rule;
  if (!options.keep.empty()) rule.keep = parse_whole_number(options.keep, 0);
  if (!options.keep_days.empty()) {
    const long days = std::min(parse_whole_number(options.keep_days, 0), 1000000L);
    rule.keep_since = os::unix_time() - days * 24 * 60 * 60;
  }
  // All are chosen before any goes, so that a refusal removes nothing.
  std::vector<std::string> paths;
  for (const std::string& name : history::chosen_names(options.folder, options.only_name())) {
    for (std::string& path : history::files_to_prune(options.folder, name, rule, notes))
      paths.push_back(std::move(path));
  }
  for (const std::string& path : paths)
    options.dry_run ? print(printable(path + '\n')) : os::remove_all(path);
  print(fmt::format("{} {} run{}\n", options.dry_run ? "would remove" : "removed", paths.size(),
                    paths.size() == 1 ? "" : "s"));
}

void import_history(const HistoryOptions& options, Notes& notes) {
  std::vector<history::NamedRun> runs;
  for (const std::string& file : options.files) {
    for (history::NamedRun& named :
         history::parse_history_file(os::read_text(file), file, options.name_to_store())) {
      for (Figure& figure : named.run.figures) {
        if (!options.suite.empty()) figure.suite = options.suite;
        figure.row.insert(0, options.row_prefix);
      }
      runs.push_back(std::move(named));
    }
  }
  const std::size_t added = history::import_runs(options.folder, runs, notes);
  print(fmt::format(
      "imported {} run{}{}\n", added, added == 1 ? "" : "s",
      added == runs.size() ? "" : fmt::format("; {} already stored", runs.size() - added)));
}

void export_history(const HistoryOptions& options, Notes& notes) {
  const std::string text = history::format_history_csv(
      history::read_timelines(options.folder, options.only_name(), notes));
  options.out.empty() ? print_verbatim(text) : os::write_file(options.out, text);
}

void show_changes(const HistoryOptions& options, Notes& notes) {
  const double smallest = parse_share(options.min_change);
  const auto history = report::analysed(
      history::read_timelines(options.folder, options.only_name(), notes), smallest);
  options.json ? print_json(report::format_changes_json(history, notes))
               : print(report::format_changes(history));
}

}  // namespace

void add_history(CLI::App& app, int& /*status*/) {
  const auto options = std::make_shared<HistoryOptions>();
  // The variable is read here, because CLI11 would let each unused subcommand write it over the
  // argument.
  options->folder = os::environment("BENCHGATE_HISTORY").value_or("");
  CLI::App* const history = app.add_subcommand("history", "Keep runs, and find when figures moved");
  history->require_subcommand(1);
  const auto add_action = [&](const char* name, const char* job,
                              void (*act)(const HistoryOptions&, Notes&)) {
    const bool stores = act == add_runs || act == import_history;
    const bool reads_files = act == export_history || act == show_changes;
    CLI::App* const command = history->add_subcommand(name, job);
    command
        ->add_option("HISTORY", options->folder,
                     reads_files ? "A history folder, a CSV or a data.js" : "The history folder")
        ->required(options->folder.empty());
    command->add_option(
        "--name", options->name,
        stores ? "The name to store under (default: main)" : "Only the runs of this name");
    if (stores)
      command->add_option("FILE", options->files, "The files to read; - is standard input")
          ->required();
    command->callback([options, act] {
      Notes notes;
      act(*options, notes);
      warn(notes);
    });
    return command;
  };
  add_action("list", "List the stored runs", list_history)
      ->add_flag("--json", options->json, "Print JSON");
  add_action("add", "Store each results.json as a run", add_runs);

  CLI::App* const prune = add_action("prune", "Remove old runs", prune_history);
  prune->add_option("--keep", options->keep,
                    "Keep this many runs of each name and kind of machine");
  prune->add_option("--keep-days", options->keep_days, "Keep the runs of this many days");
  prune->add_flag("--dry-run", options->dry_run, "List the files, and remove none");

  CLI::App* const import = add_action(
      "import", "Store the runs of a CSV, or of github-action-benchmark's data.js", import_history);
  import->add_option("--suite", options->suite, "Put the figures in this suite");
  import->add_option("--row-prefix", options->row_prefix,
                     "Put this before each row, such as micro/");

  add_action("export", "Print the history as CSV", export_history)
      ->add_option("--out", options->out, "Write this file instead");

  CLI::App* const changes =
      add_action("changes", "Find each figure's steps and creeps", show_changes);
  changes->add_flag("--json", options->json, "Print JSON");
  changes->add_option("--min-change", options->min_change, "Leave out smaller ones, such as 2%");
}

}  // namespace benchgate::cli
