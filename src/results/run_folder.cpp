#include "results/run_folder.h"

#include <algorithm>
#include <set>

#include "model/error.h"
#include "model/names.h"
#include "model/unit.h"
#include "os/file.h"
#include "os/process_tree.h"
#include "os/system.h"
#include "results/results_json.h"
#include "spec/catalog.h"
#include "spec/records.h"

namespace benchgate::results {
namespace {

constexpr std::string_view result_ending = ".json";
constexpr double reported_lifetime_s = 600;
constexpr double unreported_lifetime_s = 7 * 24 * 3600;

std::string runs_folder(const std::string& build) { return build + "/benchgate/runs"; }

bool older_than(const std::string& stamp_file, double seconds) {
  const auto stamp = parse_number(os::try_read(stamp_file).value_or(""));
  return stamp && static_cast<double>(os::unix_time()) - *stamp > seconds;
}

void clear_earlier_runs(const spec::Catalog& project) {
  const std::string runs = runs_folder(project.binary_dir);
  try {
    remove_reports(reports_folder(project));
    os::discard_file(runs + "/latest");
    for (const std::string& name : os::list_folder(runs)) {
      const std::string run = os::resolve(runs, name);
      if (older_than(run + "/reported", reported_lifetime_s) ||
          older_than(run + "/begun", unreported_lifetime_s)) {
        os::remove_all(run);
      }
    }
  } catch (const Error&) {
    // Another run may be clearing them too. A folder that can't be written fails bench.report.
    return;
  }
}

}  // namespace

RunFolder RunFolder::current(const spec::Catalog& project) {
  // Outside CTest, as under a debugger, a test is a run of its own.
  const std::string id = portable_name(
      os::environment("BENCHGATE_RUN").value_or(fmt::format("alone-{:x}", os::random_seed())));
  const std::string runs = runs_folder(project.binary_dir);
  RunFolder folder(runs + '/' + id);
  if (!os::is_folder(folder.path_)) {
    // Clear first: on a full disk the writes below fail, and the last run's reports must still go.
    clear_earlier_runs(project);
    os::write_file(folder.file("begun"), std::to_string(os::unix_time()));
    os::write_file(runs + "/latest", spec::format_records({{"id", id}, {"specs", project.specs}}));
  }
  return folder;
}

std::string RunFolder::owner() {
  return os::environment("BENCHGATE_RUN") ? os::parent_mark() : os::own_mark();
}

RunFolder RunFolder::fresh(const std::string& path) {
  os::remove_all(path);
  os::make_folders(path);
  return RunFolder(path);
}

std::optional<std::pair<RunFolder, spec::Catalog>> RunFolder::latest(
    const std::string& build_folder) {
  const std::string runs = runs_folder(build_folder);
  if (!os::exists(runs + "/latest")) return std::nullopt;
  const spec::Layer latest = {spec::read_records(runs + "/latest")};
  return std::pair(RunFolder(runs + '/' + latest.text("id")), spec::Catalog(latest.text("specs")));
}

void RunFolder::store(const std::string& key, const Results& results) const {
  os::write_file(file(key).append(result_ending), format_results(results));
}

bool RunFolder::has(const std::string& key) const {
  return os::exists(file(key).append(result_ending));
}

std::optional<Results> RunFolder::load(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const std::string path = file(key).append(result_ending);
  return parse_results(os::read_bytes(path), path);
}

bool RunFolder::has_every_case(const std::string& id, const std::vector<std::string>& cases) const {
  return !cases.empty() && std::ranges::all_of(cases, [&](const std::string& name) {
    return has(benchmark_key(id, name));
  });
}

std::vector<std::string> RunFolder::keys() const {
  std::vector<std::string> keys;
  for (const std::string& name : os::list_folder(path_)) {
    if (name.ends_with(result_ending)) {
      keys.push_back(name.substr(0, name.size() - result_ending.size()));
    }
  }
  return keys;
}

void RunFolder::forget(const std::string& key) const {
  os::remove_all(file(key).append(result_ending));
}

void RunFolder::copy_results_to(const RunFolder& other) const {
  for (const std::string& key : keys()) {
    os::write_file(other.file(key).append(result_ending),
                   os::read_bytes(file(key).append(result_ending)));
  }
}

void RunFolder::store_final(const Results& results) const {
  store(final_key, results);
  os::write_file(file("reported"), std::to_string(os::unix_time()));
}

std::string reports_folder(const spec::Catalog& project) {
  return project.binary_dir + "/bench-results";
}

void remove_reports(const std::string& folder, const std::vector<std::string>& inputs) {
  if (!os::is_folder(folder)) return;
  std::set<std::string> names = {"results.json", "junit.xml", "report.md", "report.html"};
  try {
    const std::string path = os::resolve(folder, "results.json");
    for (const Figure& figure : parse_results(os::read_bytes(path), path).figures) {
      names.insert(table_file(figure.suite));
    }
  } catch (const Error&) {
    // With no results to name the suites, a table can't be told from a user's file.
  }
  for (const std::string& name : names) {
    const std::string path = os::resolve(folder, name);
    const auto is_it = [&](const std::string& input) { return os::same_file(input, path); };
    if (std::ranges::none_of(inputs, is_it)) os::discard_file(path);
  }
  os::clear_abandoned_writes(folder);
}

std::string table_file(const std::string& suite) {
  return portable_name(suite.empty() ? "main" : suite) + ".txt";
}

std::string benchmark_key(const std::string& id, const std::string& case_name) {
  return case_name.empty() ? id : fmt::format("{}~{:016x}", id, stable_hash(case_name));
}

}  // namespace benchgate::results
