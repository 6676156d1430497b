#include "run/stored_run.h"

#include <algorithm>
#include <map>
#include <utility>

#include "formats/json.h"
#include "history/history.h"
#include "history/upkeep.h"
#include "judge/verdict.h"
#include "model/error.h"
#include "model/names.h"
#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "reference/tools/git.h"
#include "report/report_folder.h"
#include "results/merge.h"
#include "results/results_json.h"
#include "results/run_folder.h"
#include "run/whole_run.h"
#include "spec/records.h"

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

constexpr const char* code_file = "code";
constexpr const char* terms_file = "terms";

/// Changes with the commit, with any file that differs from it, and with the benchmarks' programs.
std::string mark_of_code(const spec::Catalog& project) {
  std::string marks = reference::find_commit(project.source_dir, "HEAD").value_or("");
  reference::Paths files;
  if (!marks.empty()) {
    const reference::Path root = reference::repository_root(project.source_dir);
    for (const std::string& entry :
         reference::git_list(root, {"status", "--porcelain", "-z", "--no-renames", "-uall"})) {
      const reference::Path path = root / entry.substr(std::string_view("XY ").size());
      if (!reference::lies_in(path, project.binary_dir)) files.insert(path);
    }
  }
  const spec::Layer targets = {spec::read_records(project.specs + "/targets")};
  for (const std::string& file : targets.all("file")) files.insert(file);
  for (const reference::Path& file : files) {
    const os::FileStatus status = os::status_of(file).value_or(os::FileStatus());
    marks += fmt::format("{} {} {}\n", file.native(), status.size, status.modified_ns);
  }
  return fmt::format("{:x}", stable_hash(marks));
}

std::string kept_folder(const Project& project) { return project.binary_dir + "/benchgate/latest"; }

constexpr std::string_view review_ending = ".review";

/// Keeps what bench.report added to the tests' results, for each suite until that runs again.
void keep_reviews(const Context& context, const Results& added, const results::RunFolder& kept) {
  std::map<std::string, Results> reviews = {{"", {}}};
  for (const Project::Suite& suite : context.project.suites) {
    if (context.folder.has(results::setup_key(suite.name))) reviews[suite.name] = {};
  }
  for (const Problem& problem : added.problems) reviews[problem.suite].problems.push_back(problem);
  for (const Figure& figure : added.figures) reviews[figure.suite].figures.push_back(figure);
  for (const auto& [suite, review] : reviews)
    kept.store(fmt::format("{}{}", suite, review_ending), review);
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

void note_present_code(const Context& context) {
  os::write_file(context.folder.file(code_file), mark_of_code(context.project));
}

void keep_as_latest(const Context& context, const Results& whole_run, const Results& added) {
  const auto code = os::try_read(context.folder.file(code_file));
  if (!code) return;
  std::string terms = fmt::format("{} {} {} {}", context.project.specs, whole_run.against,
                                  to_string(context.settings.mode), context.settings.profile);
  for (const auto& [name, value] : whole_run.overrides) terms += fmt::format(" {}={}", name, value);
  const os::FileLock lock(context.project.binary_dir + "/benchgate/report.lock");
  const results::RunFolder kept(kept_folder(context.project));
  if (os::try_read(kept.file(code_file)) != code || os::try_read(kept.file(terms_file)) != terms)
    os::remove_all(kept_folder(context.project));
  context.folder.copy_results_to(kept);
  keep_reviews(context, added, kept);
  os::write_file(kept.file(terms_file), terms);
  os::write_file(kept.file(code_file), *code);
}

Results latest_results(const std::string& build_folder) {
  const auto last_run = results::RunFolder::latest(build_folder);
  if (!last_run) fail("no benchmark has run in {}; --latest takes a build directory", build_folder);
  const spec::Catalog& project = last_run->second;
  const os::FileLock lock(project.binary_dir + "/benchgate/report.lock");
  const results::RunFolder kept(kept_folder(project));
  if (os::try_read(kept.file(code_file)) != mark_of_code(project))
    fail("no benchmark has run in {} since the code last changed; run one", build_folder);
  Results results = collect_run(project, kept);
  for (const std::string& key : kept.keys()) {
    if (key.ends_with(review_ending)) results.append(kept.load(key).value_or(Results()));
  }
  const Results last = kept.load(results::final_key).value_or(Results());
  results.against = last.against;
  results.mode = last.mode;
  results.overrides = last.overrides;
  results.gate_changes = last.gate_changes;
  return results;
}

}  // namespace benchgate::run
