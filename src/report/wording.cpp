#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "model/text.h"
#include "model/unit.h"

namespace benchgate::report {
namespace {

constexpr double least_scaled_amount = 1e4;

struct UnitLadder {
  double step;
  std::array<std::string_view, 5> rungs;
};

constexpr UnitLadder decimal_sizes = {1000, {"B", "kB", "MB", "GB", "TB"}};
constexpr UnitLadder binary_sizes = {1024, {"B", "KiB", "MiB", "GiB", "TiB"}};
constexpr UnitLadder multiples = {1000, {"", "k", "M", "G", "T"}};

Scale climb(const UnitLadder& ladder, std::size_t rung, double size, std::string_view rest) {
  double factor = 1;
  for (; size * factor >= ladder.step && rung + 1 < ladder.rungs.size(); ++rung) {
    factor /= ladder.step;
  }
  return {factor, std::string(ladder.rungs[rung]).append(rest)};
}

std::string shouted(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return out;
}

/// ", at most +0.9%", or nothing.
std::string interval_text(const Figure& figure) {
  // The interval is the typical run's, and would read as a promise about them all.
  if (!figure.paired || figure.has(Why::more_slow_runs) || figure.has(Why::fewer_slow_runs)) {
    return "";
  }
  const std::optional<double> low = figure.paired->low;
  const std::optional<double> high = figure.paired->high;
  // Of a plain pass, only the end near the limit matters.
  const bool shows_size =
      figure.is_proved_gain() || figure.has(Why::precise) || figure.has(Why::imprecise);
  const bool passed = figure.passed() && !(shows_size && low && high);
  const bool higher_is_worse = figure.metric.better != Better::higher;
  if (high && (passed ? higher_is_worse : !low)) return ", at most " + format_change(*high);
  if (low && (passed || !high)) return ", at least " + format_change(*low);
  if (!low || !high) return "";
  return fmt::format(", between {} and {}", format_change(*low), format_change(*high));
}

}  // namespace

Scale scale_for(const Metric& metric, double typical) {
  const std::string& unit = metric.unit;
  const double size = std::abs(typical);
  if (unit == "ms" && size > 0 && size < 0.1) {
    return size < 1e-3 ? Scale{1e6, "ns"} : Scale{1e3, "µs"};
  }
  if (size < least_scaled_amount || metric.better == Better::exact) return {1, unit};
  const std::size_t slash = std::min(unit.find('/'), unit.size());
  std::string amount = unit.substr(0, slash);
  if (amount == "bytes") amount = "B";
  if (amount == "KB") amount = "kB";
  for (const UnitLadder* ladder : {&decimal_sizes, &binary_sizes}) {
    for (std::size_t rung = 0; rung < ladder->rungs.size(); ++rung) {
      if (ladder->rungs[rung] == amount) return climb(*ladder, rung, size, unit.substr(slash));
    }
  }
  if (parse_unit(unit).dimension != Dimension::rate) return {1, unit};
  return climb(multiples, 0, size, amount.empty() ? unit : ' ' + unit);
}

Scale scale_of(const Figure& figure) {
  const double value = figure.value.value_or(0);
  return scale_for(figure.metric, value != 0 ? value : figure.baseline.value_or(0));
}

std::string verdict_label(const Figure& figure) {
  if (figure.verdict == Verdict::changed) {
    return (figure.value > figure.baseline ? "MORE " : "FEWER ") + shouted(figure.metric.name);
  }
  const std::string_view word = to_string(figure.verdict);
  return figure.failed_by_itself() ? shouted(word) : std::string(word);
}

std::string with_unit(const Figure& figure, std::optional<double> number) {
  if (!number || figure.metric.unit.empty()) return figure.show(number);
  Scale scale = scale_of(figure);
  // A cause of 300 B in a program of 2 MB would be all zeros.
  const bool dwarfed = scale.factor < 1 && *number != 0 && std::abs(*number) * scale.factor < 0.01;
  if (dwarfed || (!figure.value && !figure.baseline)) scale = scale_for(figure.metric, *number);
  return (scale.factor == 1 ? figure.show(number) : format_number(*number * scale.factor)) + ' ' +
         scale.unit;
}

std::string_view gain_word(const Figure& figure) {
  if (figure.verdict != Verdict::ok || !figure.paired) return "";
  // Each of these says that the interval doesn't tell the whole story.
  for (const Why doubt : {Why::more_slow_runs, Why::left_running, Why::too_few_layouts,
                          Why::no_time_for_layouts, Why::layouts_cut_short}) {
    if (figure.has(doubt)) return "";
  }
  if (!figure.is_proved_gain()) return "";
  if (is_speed(figure.metric)) return "faster";
  return figure.metric.better == Better::higher ? "better" : "smaller";
}

std::string_view other_side_in(const Results& results, std::optional<std::string_view> suite) {
  const auto any = [&](auto test) {
    return std::ranges::any_of(results.figures, [&](const Figure& figure) {
      return figure.suite == suite.value_or(figure.suite) && std::invoke(test, figure);
    });
  };
  const bool has_values = any([](const Figure& figure) { return figure.baseline.has_value(); });
  return any(&Figure::has_reference) || (!has_values && !results.against.empty()) ? "reference"
                                                                                  : "baseline";
}

std::string method_text(const PairedChange& change) {
  return fmt::format("{}, {} pairs{}", change.method, change.pairs,
                     change.layouts > 0 ? fmt::format(" in {} layouts", change.layouts) : "");
}

std::string change_text(const Figure& figure) {
  if (figure.has(Why::unchanged)) return "unchanged";
  const auto change = figure.change();
  if (!change) return "";
  const std::string_view gain = gain_word(figure);
  return fmt::format("{}{}{}{}", format_change(*change), interval_text(figure),
                     gain.empty() ? "" : ", so ", gain);
}

std::string limit_text(const Figure& figure) {
  if (figure.only_for_show()) return "report only";
  if (figure.metric.better == Better::exact) return "exact";
  std::string text = format_percent(figure.limits.tolerance);
  if (figure.limits.min_delta == 0) return text;
  // A small time stays in ms, as limits are usually written.
  Scale scale = scale_for(figure.metric, figure.limits.min_delta);
  if (scale.factor > 1) scale = {1, figure.metric.unit};
  return fmt::format("{} and {:g}{}{}", text, figure.limits.min_delta * scale.factor,
                     scale.unit.empty() ? "" : " ", scale.unit);
}

std::string numbers_text(const Figure& figure) {
  if (figure.has(Why::unchanged) && !figure.value) return change_text(figure);
  std::string text = "now " + with_unit(figure, figure.value);
  if (figure.baseline) {
    text = fmt::format("{} {}, {}", figure.has_reference() ? "reference" : "baseline",
                       with_unit(figure, figure.baseline), text);
    if (const std::string change = change_text(figure); !change.empty()) text += ", " + change;
    text += " (limit " + limit_text(figure);
    if (figure.paired) text += "; " + method_text(*figure.paired);
    text += ')';
  }
  if (figure.stddev && figure.value.value_or(0) != 0 && !figure.paired) {
    text += fmt::format(", spread {:.1f}%", 100 * *figure.stddev / std::abs(*figure.value));
  }
  if (const int dropped = figure.outliers_dropped; dropped > 0) {
    text += fmt::format(", {} outlier{} dropped", dropped, dropped == 1 ? "" : "s");
  }
  return text;
}

std::string gate_subject(const GateChange& change) {
  const std::string suite = "suite " + change.suite;
  return change.suite.empty() || change.subject == suite ? change.subject
                                                         : change.subject + " in " + suite;
}

std::string gate_change_text(const GateChange& change) {
  if (change.setting.empty()) return "removed";
  const auto shown = [](const std::string& value) { return value.empty() ? "not set" : value; };
  return fmt::format("{} was {}, now {}", change.setting, shown(change.before), shown(change.now));
}

std::string outcome_line(const Results& results) {
  return fmt::format("{}: {}", to_string(results.outcome()), tally(results));
}

std::string_view why_inconclusive(const Results& results) {
  if (std::ranges::none_of(results.figures, &Figure::passed)) return "nothing was compared";
  const auto got_no_time = [](const Figure& figure) {
    return !figure.value && figure.met_time_limit();
  };
  return std::ranges::any_of(results.figures, got_no_time)
             ? "there was no time to measure a figure"
             : "an unjudged figure looks worse than its limit";
}

std::string short_commit(std::string_view commit, bool dirty) {
  return valid_utf8(commit.substr(0, 12)) + (dirty && !commit.empty() ? "-dirty" : "");
}

}  // namespace benchgate::report
