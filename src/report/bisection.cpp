#include "report/bisection.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/json_output.h"
#include "model/text.h"
#include "report/reasons.h"
#include "report/wording.h"
#include "results/results_json.h"

namespace benchgate::report {
namespace {

constexpr int bisection_version = 1;

std::string_view word_for(Probe::Result result) {
  constexpr std::string_view words[] = {"good", "bad", "undecided", "untestable"};
  return words[static_cast<int>(result)];
}

std::vector<Cause> causes_of(const Figure& figure) {
  return figure.attribution ? figure.attribution->causes : std::vector<Cause>();
}

std::string numbers_of(const Probe& probe) {
  if (!probe.failure.empty()) return "  " + replace_all(probe.failure, "\n", "\n  ") + '\n';
  std::string text;
  for (const Figure& figure : probe.figures) {
    text += fmt::format("  {}: {}\n", figure.name(), numbers_text(figure));
    for (const Cause& cause : causes_of(figure)) text += cause_line(figure, cause) + '\n';
  }
  return text;
}

std::string found_text(const Bisection& bisection) {
  const Commit& first_bad = bisection.suspects[0];
  std::string text =
      fmt::format("{} is the first bad commit\n  {}\n", first_bad.hash, first_bad.subject);
  if (bisection.against_parent) {
    text += "against its parent:\n" + numbers_of(*bisection.against_parent);
  }
  if (bisection.in_several_steps) {
    Probe whole = bisection.bad;
    std::erase_if(whole.figures, [](const Figure& figure) { return !figure.failed_by_itself(); });
    text +=
        "The slowdown came in several steps. This commit crossed the limit, but it is only a "
        "part of the change from GOOD to BAD:\n" +
        numbers_of(whole);
  }
  return text;
}

std::string range_text(const Bisection& bisection) {
  std::string text =
      fmt::format("The first bad commit is one of these {}:\n", bisection.suspects.size());
  for (const Commit& commit : bisection.suspects) {
    std::string_view state = "bad";
    for (const Probe& step : bisection.steps) {
      if (step.commit.hash == commit.hash) state = word_for(step.result);
    }
    text += fmt::format("  {} ({})\n", commit_line(commit), state);
  }
  text += "Only the newest is known to be bad.\n";
  if (std::ranges::count(bisection.steps, Probe::Result::undecided, &Probe::result) == 0)
    return text;
  return text +
         "For an undecided one, raise BENCHGATE_MAX_TIME, or set BENCHGATE_TOLERANCE to about half "
         "of the change.\n";
}

std::string left_out_text(const Probe& probe) {
  std::string text;
  for (const std::string& line : probe.left_out) {
    text += fmt::format("Left out, because GOOD or BAD can't measure it: {}\n", line);
  }
  return text;
}

void put_commit(formats::JsonOutput& out, const Commit& commit) {
  out.put("commit", commit.hash);
  out.put("subject", commit.subject);
}

void put_probe(formats::JsonOutput& out, const Probe& probe) {
  put_commit(out, probe.commit);
  out.put("result", word_for(probe.result));
  out.put_if_set("failure", probe.failure);
  if (!probe.left_out.empty()) out.put("left_out", probe.left_out);
  out.key("figures").objects(probe.figures, [](formats::JsonOutput& item, const Figure& figure) {
    item.put("suite", figure.suite);
    item.put("row", figure.row);
    item.put("metric", figure.metric.name);
    item.put("unit", figure.metric.unit);
    item.put("verdict", to_string(figure.verdict));
    item.put("baseline", figure.baseline);
    item.put("value", figure.value);
    item.put("change", figure.change());
    if (figure.attribution) results::put_causes(item, figure.attribution->causes);
  });
}

}  // namespace

std::string commit_line(const Commit& commit) {
  return fmt::format("{:.10} {}", commit.hash, commit.subject);
}

std::string probe_line(const Probe& probe) {
  std::vector<std::string> changes;
  for (const Figure& figure : probe.figures) {
    if (probe.result == Probe::Result::bad && !figure.failed_by_itself()) continue;
    changes.push_back(figure.name() + ' ' + change_text(figure));
  }
  return fmt::format("{}: {}", word_for(probe.result),
                     probe.failure.empty() ? first_few(changes)
                                           : probe.failure.substr(0, probe.failure.find('\n')));
}

std::string bisection_text(const Bisection& bisection) {
  if (bisection.suspects.empty()) {
    const std::string_view verdict = bisection.bad.result == Probe::Result::good ? "is not red"
                                     : bisection.bad.result == Probe::Result::undecided
                                         ? "is too near its limit to be called red"
                                         : "can't be measured";
    return printable(
        left_out_text(bisection.bad) +
        fmt::format("There is nothing to bisect: against GOOD, BAD {}.\n{}", verdict,
                    numbers_of(bisection.bad)) +
        (bisection.bad.failure.empty()
             ? "To follow a smaller change, set BENCHGATE_TOLERANCE to about half of it.\n"
             : ""));
  }
  std::string text = left_out_text(bisection.bad) +
                     (bisection.found() ? found_text(bisection) : range_text(bisection));
  if (!bisection.red_later.empty()) {
    text += fmt::format(
        "A later commit made these red: {}. To find it, bisect again with {:.10} as GOOD.\n",
        first_few(bisection.red_later), bisection.suspects[0].hash);
  }
  return printable(text);
}

std::string bisection_json(const Bisection& bisection) {
  return formats::json_text([&](formats::JsonOutput& out) {
    out.object([&] {
      out.put("version", bisection_version);
      if (bisection.found()) {
        out.put("first_bad", bisection.suspects[0].hash);
        out.put("subject", bisection.suspects[0].subject);
      } else {
        out.put("first_bad", std::optional<double>());
      }
      out.key("suspects").objects(bisection.suspects, put_commit);
      if (bisection.against_parent) {
        out.key("against_parent").object([&] { put_probe(out, *bisection.against_parent); });
      }
      out.put_flag("several_steps", bisection.in_several_steps);
      out.put("red_later", bisection.red_later);
      out.put("builds", bisection.builds);
      out.key("good").object([&] { put_commit(out, bisection.good); });
      out.key("bad").object([&] { put_probe(out, bisection.bad); });
      out.key("steps").objects(bisection.steps, put_probe);
    });
  });
}

}  // namespace benchgate::report
