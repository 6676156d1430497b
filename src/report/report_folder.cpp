#include "report/report_folder.h"

#include <algorithm>
#include <map>
#include <set>

#include "baseline/table.h"
#include "history/history.h"
#include "model/names.h"
#include "os/file.h"
#include "os/system.h"
#include "report/html.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/reasons.h"
#include "results/results_json.h"
#include "results/run_folder.h"

namespace benchgate::report {
namespace {

/// A history may have a name for every branch, and the page would be slow to hold them all.
constexpr std::size_t most_charted_names = 5;

void write_suite_tables(const Results& results, const std::string& folder) {
  const auto suite_of = [](const Figure& figure) {
    return figure.suite.empty() ? std::string_view("main") : figure.suite;
  };
  std::set<std::string_view> suites;
  for (const Figure& figure : results.figures) suites.insert(suite_of(figure));
  for (const std::string_view suite : suites) {
    const auto in_suite = [&](const Figure& figure) { return suite_of(figure) == suite; };
    os::write_file(os::resolve(folder, results::table_file(std::string(suite))),
                   baseline::format_table(results, in_suite));
  }
}

}  // namespace

std::vector<Timeline> charted_timelines(const std::string& history, std::vector<std::string> names,
                                        std::vector<std::string>& notes) {
  if (names.empty()) {
    std::multimap<std::size_t, std::string, std::greater<>> by_runs;
    for (const std::string& name : history::history_names(history)) {
      by_runs.emplace(history::history_files(history, name).size(), name);
    }
    for (const auto& [runs, name] : by_runs) {
      if (names.size() < most_charted_names) names.push_back(name);
    }
  }
  std::vector<Timeline> timelines;
  for (const std::string& name : names) {
    if (name.empty() || std::ranges::find(timelines, name, &Timeline::name) != timelines.end())
      continue;
    Timeline timeline = history::read_timeline(history, name, notes);
    if (!timeline.runs().empty()) timelines.push_back(std::move(timeline));
  }
  return timelines;
}

void write_reports_with_charts(const Results& results, const std::string& folder,
                               std::vector<Timeline> timelines) {
  const std::string markdown = format_markdown(results);
  const std::vector<AnalysedTimeline> history = analysed(std::move(timelines));
  os::write_file_in_pieces(os::resolve(folder, "results.json"), [&](const TextSink& sink) {
    results::write_results(sink, results, explanation);
  });
  os::write_file_in_pieces(os::resolve(folder, "junit.xml"),
                           [&](const TextSink& sink) { write_junit(sink, results); });
  os::write_file(os::resolve(folder, "report.md"), markdown);
  os::write_file_in_pieces(os::resolve(folder, "report.html"),
                           [&](const TextSink& sink) { write_html(sink, results, history); });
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
  const char* step = "history";
  try {
    auto timelines =
        history ? charted_timelines(*history, names, remarks.notes) : std::vector<Timeline>();
    charted.append(std::move(remarks));
    step = "report";
    write_reports_with_charts(charted, folder, std::move(timelines));
  } catch (const Error& error) {
    // The run fails by this, so whichever reports can still be written must say so.
    charted.problems.push_back({"", step, error.what()});
    results::remove_reports(folder);
    write_reports_with_charts(charted, folder, {});
    throw;
  }
}

}  // namespace benchgate::report
