// The page's data has the shape that page/types.d.ts declares.
#include "report/html.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "formats/json_output.h"
#include "judge/error_budget.h"
#include "model/text.h"
#include "model/unit.h"
#include "report/page_source.h"
#include "report/reasons.h"
#include "report/suite_means.h"
#include "report/wording.h"
#include "results/results_json.h"

namespace benchgate::report {
namespace {

using formats::JsonOutput;

void write_scale(JsonOutput& out, const Scale& scale) {
  if (scale.factor == 1) return;
  out.key("scale").object([&] {
    out.put("factor", scale.factor);
    out.put("unit", scale.unit);
  });
}

/// The page has a table for the causes, and a place of its own for the line that accepts them.
std::string findings_but_causes(const Figure& figure) {
  if (!figure.attribution) return findings(figure);
  Figure rest = figure;
  std::erase_if(rest.reasons, [](const Reason& reason) { return reason.why == Why::has_causes; });
  return findings(rest);
}

/// Without the advice before it, so that it can be copied into a commit message.
std::string accept_line(const Figure& figure) {
  const std::string advice = how_to_accept({&figure, 1});
  return advice.empty() ? "" : std::string(trim(advice.substr(advice.find('\n'))));
}

void write_wording(JsonOutput& out, const Figure& figure) {
  out.put("verdict", verdict_label(figure));
  out.put("baseline", with_unit(figure, figure.baseline));
  out.put("value", with_unit(figure, figure.value));
  out.put("change", change_text(figure));
  out.put("limit", limit_text(figure));
  out.put("sentence", numbers_text(figure));
  out.put_if_set("gain", std::string(gain_word(figure)));
  if (!figure.failed()) out.put_if_set("remark", figure.note);
  out.put_if_set("accept", accept_line(figure));
  write_scale(out, scale_of(figure));
  if (!figure.attribution) return;
  out.key("causes").list([&] {
    for (const Cause& cause : figure.attribution->causes) {
      out.value((cause.change > 0 ? "+" : "") + with_unit(figure, cause.change));
    }
  });
}

/// A history is most of the page, so its lists are tight and its values rounded.
void write_points(JsonOutput& out, const Series& series) {
  const int digits = series.metric.better == Better::exact ? 17 : 6;
  const auto write_values = [&] {
    for (const double value : series.values) out.rounded(value, digits);
  };
  const auto write_gaps = [&] {
    std::size_t previous = 0;
    for (const std::size_t run : series.runs) {
      out.value(static_cast<double>(run - std::exchange(previous, run)));
    }
  };
  out.key("values").list(write_values, JsonOutput::Layout::tight);
  out.key("gaps").list(write_gaps, JsonOutput::Layout::tight);
}

void write_timeline(JsonOutput& out, const AnalysedTimeline& analysis) {
  const Timeline& timeline = analysis.timeline;
  out.put("name", timeline.name());
  out.key("runs").objects(timeline.runs(), [](JsonOutput& item, const RunStamp& run) {
    item.put("commit", run.commit);
    item.put("unix_time", static_cast<double>(run.unix_time));
    item.put("machine", run.origin.machine);
    if (run.dirty) item.put_flag("dirty", true);
  });
  out.key("series").objects(timeline.series(), [](JsonOutput& item, const Series& series) {
    item.put("suite", series.suite);
    item.put("row", series.row);
    item.put("metric", series.metric.name);
    item.put("unit", series.metric.unit);
    write_scale(item, scale_for(series.metric, series.values.back()));
    write_points(item, series);
  });
  const auto write_shift = [&](JsonOutput& item, const judge::Shift& shift) {
    const Metric& metric = timeline.series()[shift.series].metric;
    item.put("series", static_cast<double>(shift.series));
    item.put("index", static_cast<double>(shift.index));
    item.put("from", static_cast<double>(shift.from));
    item.put("to", static_cast<double>(shift.to));
    item.put("before", shift.before);
    item.put("after", shift.after);
    item.put("change", shift.change());
    item.put("direction", judge::direction_of(shift, metric));
    item.put("cause", to_string(shift.cause));
    item.put("text", shift_text(shift, metric));
  };
  out.key("steps").objects(analysis.trends.steps, [&](JsonOutput& item, const judge::Shift& step) {
    write_shift(item, step);
    item.put_if_set("bisect", bisect_command(timeline, step));
  });
  out.key("creeps").objects(analysis.trends.creeps, write_shift);
}

/// Empty for a run of one suite, whose tally is the run's.
void write_suite_tallies(JsonOutput& out, const Results& results) {
  std::set<std::string> suites;
  for (const Figure& figure : results.figures) suites.insert(figure.suite);
  for (const GuardResult& guard : results.guards) suites.insert(guard.suite);
  for (const Problem& problem : results.problems) suites.insert(problem.suite);
  if (suites.size() == 1) suites.clear();
  out.objects(
      std::vector(suites.begin(), suites.end()), [&](JsonOutput& item, const std::string& suite) {
        const auto is_of_suite = [&](const auto& one) { return one.suite == suite; };
        Results part;
        std::ranges::copy_if(results.figures, std::back_inserter(part.figures), is_of_suite);
        std::ranges::copy_if(results.guards, std::back_inserter(part.guards), is_of_suite);
        std::ranges::copy_if(results.problems, std::back_inserter(part.problems), is_of_suite);
        item.put("suite", suite);
        item.put("text", tally(part));
      });
}

void write_page_data(const TextSink& sink, const Results& results,
                     const std::vector<AnalysedTimeline>& history) {
  // In JSON these stand only within strings. Without them, nothing can end the script element.
  JsonOutput out([&](std::string_view piece) {
    sink(replace_all(replace_all(replace_all(piece, "<", "\\u003c"), ">", "\\u003e"), "&",
                     "\\u0026"));
  });
  out.object([&] {
    out.put_flag("failed", results.failed());
    out.put("tally", tally(results));
    write_suite_tallies(out.key("tallies"), results);
    results::write_results(out.key("results"), results, findings_but_causes);
    out.key("wording").objects(results.figures, write_wording);
    out.put("confidence", format_percent(1 - judge::error_rate));
    out.key("means").objects(suite_means(results), [](JsonOutput& item, const SuiteMean& mean) {
      item.put("suite", mean.suite);
      item.put("text", mean_text(mean));
    });
    out.key("gate").objects(results.gate_changes, [](JsonOutput& item, const GateChange& change) {
      item.put("subject", gate_subject(change));
      item.put("text", gate_change_text(change));
    });
    out.key("timelines").objects(history, write_timeline);
  });
}

}  // namespace

void write_html(const TextSink& sink, const Results& results,
                const std::vector<AnalysedTimeline>& history) {
  const std::string page = replace_all(replace_all(page_source, "{{tally}}", tally(results)),
                                       "{{outcome}}", to_string(results.outcome()));
  constexpr std::string_view data_mark = "{{data}}";
  const std::size_t data = page.find(data_mark);
  sink(page.substr(0, data));
  write_page_data(sink, results, history);
  sink(page.substr(data + data_mark.size()));
}

}  // namespace benchgate::report
