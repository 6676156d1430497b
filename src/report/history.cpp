#include "report/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/json_output.h"
#include "model/text.h"
#include "model/unit.h"
#include "report/wording.h"

namespace benchgate::report {
namespace {

/// A shift with all that is needed to describe it.
struct Movement {
  const Timeline* timeline;
  const Series* series;
  judge::Shift shift;

  [[nodiscard]] const RunStamp& run(std::size_t index) const {
    return timeline->runs()[series->runs[index]];
  }
};

std::vector<Movement> shifts_in(const std::vector<AnalysedTimeline>& history,
                                std::vector<judge::Shift> judge::Trends::*kind) {
  std::vector<Movement> all;
  for (const auto& [timeline, trends] : history) {
    for (const judge::Shift& shift : trends.*kind)
      all.push_back({&timeline, &timeline.series()[shift.series], shift});
  }
  return all;
}

std::string finding_line(const Movement& found, bool is_creep, bool with_name) {
  const auto& [timeline, series, shift] = found;
  const Figure figure = series->figure(shift.after);
  const RunStamp& first = found.run(shift.index);
  const auto commit_at = [&](std::size_t index) {
    return short_commit(found.run(index).commit, found.run(index).dirty);
  };
  const std::string from = commit_at(shift.from);
  const std::string to = commit_at(shift.to);
  return fmt::format("{} {}{} {}: {}, {} to {}, {} {}{}\n", is_creep ? "creep" : "step",
                     with_name ? timeline->name() + ": " : "", series->suite, figure.name(),
                     shift_text(shift, series->metric), with_unit(figure, shift.before),
                     with_unit(figure, shift.after),
                     is_creep ? fmt::format("over {} runs from", shift.to - shift.from)
                              : fmt::format("at run {} of", shift.index),
                     format_date(first.unix_time),
                     to.empty() ? "" : fmt::format(", commits {}..{}", from, to));
}

void write_finding(formats::JsonOutput& out, const Movement& found) {
  const auto& [timeline, series, shift] = found;
  out.put("name", timeline->name());
  out.put("suite", series->suite);
  out.put("row", series->row);
  out.put("metric", series->metric.name);
  out.put("unit", series->metric.unit);
  out.put("index", static_cast<double>(shift.index));
  out.put("ratio", shift.after / shift.before);
  out.put("before", shift.before);
  out.put("after", shift.after);
  out.put("direction", judge::direction_of(shift, series->metric));
  out.put("cause", to_string(shift.cause));
  out.put("commit", found.run(shift.index).commit);
  out.put("unix_time", static_cast<double>(found.run(shift.index).unix_time));
  out.put("from_index", static_cast<double>(shift.from));
  out.put("to_index", static_cast<double>(shift.to));
  out.put("from_commit", found.run(shift.from).commit);
  out.put("to_commit", found.run(shift.to).commit);
}

void write_step(formats::JsonOutput& out, const Movement& found) {
  write_finding(out, found);
  out.put_if_set("bisect", bisect_command(*found.timeline, found.shift));
}

/// For CTest's regular expressions.
std::string regex_literal(std::string_view text) { return with_backslashes(text, "^$.[]|()?*+\\"); }

}  // namespace

std::string format_run_list(const std::vector<ListedRun>& runs) {
  if (runs.empty()) return "no runs\n";
  std::size_t width = 4;
  for (const ListedRun& run : runs) width = std::max(width, display_width(run.name));
  const int commit_width =
      std::ranges::any_of(runs, [](const ListedRun& run) { return run.stamp.dirty; }) ? 18 : 12;
  const auto line = [&](std::string_view name, std::string_view date, std::string_view commit,
                        auto figures, auto unjudged, std::string_view outcome,
                        std::string_view machine) {
    const std::string text =
        fmt::format("{:{}}  {:16}  {:{}}  {:>7}  {:>8}  {:12}  {}", valid_utf8(name), width, date,
                    commit, commit_width, figures, unjudged, outcome, machine);
    return printable(trim(text)) + '\n';
  };
  std::string text =
      line("name", "date (UTC)", "commit", "figures", "unjudged", "outcome", "machine");
  for (const ListedRun& run : runs) {
    const Origin& origin = run.stamp.origin;
    text += line(run.name, format_date(run.stamp.unix_time),
                 short_commit(run.stamp.commit, run.stamp.dirty), run.figures, run.unjudged,
                 to_string(run.outcome),
                 origin.machine + (origin.config.empty() ? "" : "; " + origin.config));
  }
  return text;
}

std::string format_run_list_json(const std::vector<ListedRun>& runs,
                                 const std::vector<std::string>& notes) {
  return formats::json_text([&](formats::JsonOutput& out) {
    out.object([&] {
      out.put("version", 1);
      out.key("runs").objects(runs, [](formats::JsonOutput& item, const ListedRun& run) {
        item.put("name", run.name);
        item.put("file", run.file);
        item.put("commit", run.stamp.commit);
        item.put("unix_time", static_cast<double>(run.stamp.unix_time));
        item.put("machine", run.stamp.origin.machine);
        item.put("config", run.stamp.origin.config);
        item.put("figures", static_cast<double>(run.figures));
        item.put("unjudged", static_cast<double>(run.unjudged));
        item.put("outcome", to_string(run.outcome));
        item.put_flag("failed", run.outcome == RunOutcome::failed);
        item.put_flag("dirty", run.stamp.dirty);
      });
      out.put("notes", notes);
    });
  });
}

std::vector<AnalysedTimeline> analysed(std::vector<Timeline> timelines, double smallest_change) {
  const auto too_small = [&](const judge::Shift& shift) {
    return std::abs(shift.change().value_or(HUGE_VAL)) < smallest_change;
  };
  std::vector<AnalysedTimeline> history;
  for (Timeline& timeline : timelines) {
    judge::Trends trends = judge::find_trends(timeline);
    std::erase_if(trends.steps, too_small);
    std::erase_if(trends.creeps, too_small);
    history.push_back({std::move(timeline), std::move(trends)});
  }
  return history;
}

std::string shift_text(const judge::Shift& shift, const Metric& metric) {
  const auto change = shift.change();
  const std::string size = change ? format_change(*change) : "from 0";
  if (shift.cause == judge::ShiftKind::code)
    return fmt::format("{} {}", size, judge::direction_of(shift, metric));
  if (shift.cause == judge::ShiftKind::shared)
    return size + " with nearly all figures (another machine?)";
  return fmt::format("{} with another {}", size, to_string(shift.cause));
}

std::string bisect_command(const Timeline& timeline, const judge::Shift& step) {
  const Series& series = timeline.series()[step.series];
  // A gain, or a step that another machine caused, would make no commit red.
  if (judge::is_gain(step, series.metric) || step.cause == judge::ShiftKind::machine) return "";
  const std::string& good = timeline.runs()[series.runs[step.from]].commit;
  const std::string& bad = timeline.runs()[series.runs[step.to]].commit;
  // An imported history may hold any text there, and no commit is named like an option.
  const auto is_known = [](const std::string& commit) {
    return !commit.empty() && !commit.starts_with('-');
  };
  if (!is_known(good) || !is_known(bad) || good == bad) return "";
  const std::string benchmark =
      series.benchmark.empty() ? series.row.substr(0, series.row.find('/')) : series.benchmark;
  const std::string test =
      fmt::format("bench.{}.{}", series.suite.empty() ? "main" : series.suite, benchmark);
  return shell_line({"benchgate", "bisect", good, bad, "-R", '^' + regex_literal(test) + "(/|$)"});
}

std::string format_changes(const std::vector<AnalysedTimeline>& history) {
  const auto steps = shifts_in(history, &judge::Trends::steps);
  const auto creeps = shifts_in(history, &judge::Trends::creeps);
  std::string text;
  for (const Movement& step : steps) {
    text += finding_line(step, false, history.size() > 1);
    const std::string command = bisect_command(*step.timeline, step.shift);
    if (!command.empty()) text += "  " + command + '\n';
  }
  for (const Movement& creep : creeps) text += finding_line(creep, true, history.size() > 1);
  std::size_t series = 0;
  std::size_t runs = 0;
  for (const AnalysedTimeline& each : history) {
    series += each.timeline.series().size();
    runs += each.timeline.runs().size();
  }
  const auto counted = [](std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  return printable(text) +
         fmt::format("{} and {} in {} series of {}\n", counted(steps.size(), "step"),
                     counted(creeps.size(), "creep"), series, counted(runs, "run"));
}

std::string format_changes_json(const std::vector<AnalysedTimeline>& history,
                                const std::vector<std::string>& notes) {
  return formats::json_text([&](formats::JsonOutput& out) {
    out.object([&] {
      out.put("version", 1);
      out.key("changes").objects(shifts_in(history, &judge::Trends::steps), write_step);
      out.key("creeps").objects(shifts_in(history, &judge::Trends::creeps), write_finding);
      out.put("notes", notes);
    });
  });
}

}  // namespace benchgate::report
