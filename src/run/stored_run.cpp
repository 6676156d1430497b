#include "run/stored_run.h"

#include <algorithm>
#include <utility>

#include "formats/json_parser.h"
#include "history/history.h"
#include "history/upkeep.h"
#include "judge/verdict.h"
#include "model/text.h"
#include "os/file.h"
#include "report/report_folder.h"
#include "results/merge.h"
#include "results/results_json.h"
#include "results/run_folder.h"
#include "run/latest_results.h"
#include "run/whole_run.h"

namespace benchgate::run {
namespace {

/// The latest stored run of a name, with its verdicts; for a shard, with the shards stored beside
/// it.
Results latest_stored_run(const std::string& folder, const std::string& name) {
  std::vector<std::string> told_already;
  std::vector<results::ShardResults> parts;
  std::vector<std::string> files = history::history_files(folder, name);
  std::ranges::reverse(files);
  for (const std::string& path : files) {
    auto run = history::read_stored_run(path, told_already);
    if (!run) continue;
    const auto clashes = [&](const results::ShardResults& part) {
      const auto& shard = part.results.shard;
      return !run->shard || !shard || part.results.commit != run->commit ||
             shard->count != run->shard->count || shard->index == run->shard->index;
    };
    if (std::ranges::any_of(parts, clashes)) break;
    parts.push_back({path, std::move(*run)});
  }
  return parts.size() == 1 ? std::move(parts[0].results) : results::merge_shards(std::move(parts));
}

/// An imported history has no verdicts, only each figure's last two values.
Results last_values(const Timeline& timeline) {
  const RunStamp& last = timeline.runs().back();
  Results results = {last.origin, last.commit, last.unix_time, "each figure's previous run"};
  for (const Series& series : timeline.series()) {
    Figure& figure = results.figures.emplace_back(series.figure(series.values.back()));
    if (!timeline.is_current(series)) {
      figure.baseline = std::exchange(figure.value, std::nullopt);
      figure.verdict = Verdict::gone;
      continue;
    }
    if (series.values.size() > 1) figure.baseline = series.values[series.values.size() - 2];
    judge::judge(figure, Reason{Why::imported});
  }
  return results;
}

std::vector<std::string> none_or(const std::string& name) {
  return name.empty() ? std::vector<std::string>() : std::vector{name};
}

void read_history_folder(const std::string& folder, const std::string& name, StoredRun& source) {
  if (!name.empty()) history::chosen_names(folder, name);
  source.timelines = report::charted_timelines(folder, none_or(name), source.warnings);
  if (source.timelines.empty()) {
    fail(
        "{} holds no run to report on: name a build folder in which the benchmarks ran, a "
        "results.json or a history{}",
        folder, source.warnings.empty() ? "" : "\n" + join(source.warnings, "\n"));
  }
  source.results = latest_stored_run(folder, source.timelines[0].name());
  if (source.results.count(Verdict::new_figure) == std::ssize(source.results.figures) &&
      source.results.origin.machine.empty()) {
    source.results = last_values(source.timelines[0]);
  }
}

void read_report_file(const std::string& file, const std::string& name, StoredRun& source) {
  const std::string text = os::read_text(file);
  const bool is_results = trim(text).starts_with('{') ? !formats::has_json_key(text, "benches")
                                                      : file.ends_with(".json");
  if (is_results) {
    source.results = results::parse_results(text, file);
    if (os::file_name(file) == "results.json") source.report_folder = os::parent_folder(file);
  } else {
    source.timelines = history::parse_timelines(
        text, file, name.empty() ? std::nullopt : std::optional(name), source.warnings);
    source.results = last_values(source.timelines[0]);
  }
}

}  // namespace

StoredRun read_stored_run_at(const std::string& path, const std::string& history,
                             const std::string& name, bool of_each_test) {
  StoredRun source;
  if (!os::is_folder(path) && !of_each_test) {
    read_report_file(path, name, source);
  } else if (auto results = of_each_test ? latest_results(path) : latest_run(path)) {
    source.results = std::move(*results);
    source.report_folder = os::resolve(path, "bench-results");
  } else if (const std::string file = results_file_in(path); os::exists(file)) {
    read_report_file(file, name, source);
  } else {
    read_history_folder(path == "." && !history.empty() ? history : path, name, source);
  }
  if (source.timelines.empty() && !history.empty()) {
    source.timelines = report::charted_timelines(history, none_or(name), source.warnings);
  }
  return source;
}

std::string results_file_in(const std::string& folder) {
  const std::string in_build = os::resolve(folder, "bench-results/results.json");
  return os::exists(in_build) ? in_build : os::resolve(folder, "results.json");
}

}  // namespace benchgate::run
