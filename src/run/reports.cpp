#include "run/reports.h"

#include <algorithm>
#include <map>
#include <set>

#include "os/file.h"
#include "os/system.h"
#include "report/html.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "store/baseline_table.h"
#include "store/history.h"
#include "store/portable_name.h"
#include "store/results_json.h"

namespace benchgate::run {
namespace {

/// A history may have a name for every branch, and the page would be slow to hold them all.
constexpr std::size_t most_charted_names = 5;

std::string table_file(const std::string& suite) {
  return store::portable_name(suite.empty() ? "main" : suite) + ".txt";
}

void write_suite_tables(const Results& results, const std::string& folder) {
  std::map<std::string, Results> suites;
  for (const Figure& figure : results.figures) {
    Results& suite = suites[figure.suite.empty() ? "main" : figure.suite];
    suite.origin = results.origin;
    suite.figures.push_back(figure);
  }
  for (const auto& [name, suite] : suites) {
    os::write_file(os::resolve(folder, table_file(name)), store::format_table(suite));
  }
}

}  // namespace

std::vector<Timeline> charted_timelines(const std::string& history, std::vector<std::string> names,
                                        std::vector<std::string>& notes) {
  if (names.empty()) {
    std::multimap<std::size_t, std::string, std::greater<>> by_runs;
    for (const std::string& name : store::history_names(history)) {
      by_runs.emplace(store::history_files(history, name).size(), name);
    }
    for (const auto& [runs, name] : by_runs) {
      if (names.size() < most_charted_names) names.push_back(name);
    }
  }
  std::vector<Timeline> timelines;
  for (const std::string& name : names) {
    if (name.empty() || std::ranges::find(timelines, name, &Timeline::name) != timelines.end())
      continue;
    Timeline timeline = store::read_timeline(history, name, notes);
    if (!timeline.runs().empty()) timelines.push_back(std::move(timeline));
  }
  return timelines;
}

void write_reports_with_charts(const Results& results, const std::string& folder,
                               std::vector<Timeline> timelines) {
  const std::string markdown = report::format_markdown(results);
  os::write_file(os::resolve(folder, "results.json"), store::format_results(results));
  os::write_file(os::resolve(folder, "junit.xml"), report::junit_xml(results));
  os::write_file(os::resolve(folder, "report.md"), markdown);
  os::write_file(os::resolve(folder, "report.html"),
                 report::format_html(results, report::analysed(std::move(timelines))));
  write_suite_tables(results, folder);
  if (const auto summary = os::environment("GITHUB_STEP_SUMMARY")) {
    os::append_file(*summary, markdown + '\n');
  }
}

void write_reports(const Results& results, const std::string& folder,
                   const std::optional<std::string>& history,
                   const std::vector<std::string>& names) {
  Results charted = results;
  Results remarks;
  std::vector<Timeline> timelines;
  try {
    if (history) timelines = charted_timelines(*history, names, remarks.notes);
  } catch (const Error& error) {
    // The run's own reports must not be lost, or an earlier run's be left, over its history.
    charted.problems.push_back({"", "history", error.what()});
    write_reports_with_charts(charted, folder, {});
    throw;
  }
  charted.append(std::move(remarks));
  write_reports_with_charts(charted, folder, std::move(timelines));
}

void remove_reports(const std::string& folder) {
  std::set<std::string> names = {"results.json", "junit.xml", "report.md", "report.html"};
  try {
    const std::string path = os::resolve(folder, "results.json");
    for (const Figure& figure : store::parse_results(os::read_bytes(path), path).figures) {
      names.insert(table_file(figure.suite));
    }
  } catch (const Error&) {
    // With no results to name the suites, a table can't be told from a user's file.
  }
  for (const std::string& name : names) os::remove_all(os::resolve(folder, name));
}

}  // namespace benchgate::run
