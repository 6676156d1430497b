#include "run/guards/figure_guards.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "judge/pairs.h"
#include "judge/verdict.h"
#include "measure/plan.h"
#include "measure/sources.h"
#include "model/error.h"
#include "model/figure.h"
#include "model/text.h"
#include "model/unit.h"
#include "report/reasons.h"
#include "report/wording.h"
#include "run/comparison.h"
#include "run/figure_search.h"
#include "run/sums.h"

namespace benchgate::run {
namespace {

/// The bound in the figure's unit, which is also that of a bare number. Another kind is an Error.
double bound_for(const Figure& figure, const Quantity& bound) {
  const auto limit = bound.unit.empty() ? bound.value : bound.in(figure.metric.unit);
  if (!limit) fail("a limit in {} doesn't fit {}", bound.unit, figure.name());
  return *limit;
}

/// A figure that has a value is `ok` within the bounds, and fails outside them.
void judge_bounds(Figure& figure, const std::optional<Quantity>& least,
                  const std::optional<Quantity>& most) {
  const auto breaks = [&](const std::optional<Quantity>& bound, Better better) {
    return bound && judge::is_beyond({.better = better}, bound_for(figure, *bound),
                                     figure.value.value(), {});
  };
  const Verdict failure =
      figure.metric.better == Better::exact ? Verdict::changed : Verdict::regressed;
  figure.verdict =
      breaks(least, Better::higher) || breaks(most, Better::lower) ? failure : Verdict::ok;
}

std::string row_of(const std::string& figure) { return figure.substr(0, figure.rfind('/')); }

const Figure* find_in(const measure::Reading& reading, const std::string& name) {
  const auto found = std::ranges::find(reading, name, &Figure::name);
  return found == reading.end() ? nullptr : &*found;
}

Figure pick(const measure::Reading& reading, const std::string& name) {
  const Figure* const figure = find_in(reading, name);
  if (figure == nullptr || !figure->value) {
    fail("the figure {} is missing{}", name, figure == nullptr ? "" : ": " + figure->note);
  }
  return *figure;
}

/// A size keeps every digit, or a near miss would read the same as its bound.
std::string beside_bound(const Figure& figure, std::optional<double> number) {
  const bool is_size = parse_unit(figure.metric.unit).dimension == Dimension::bytes;
  return is_size ? figure.show(number) + ' ' + figure.metric.unit
                 : report::with_unit(figure, number);
}

/// What a search for a figure came to.
struct FoundFigure {
  std::optional<Source> source;
  measure::Sampler sampler;
  measure::Reading first_reading;
  bool row_exists = false;
  bool benchmark_optional = false;
};

class Finder {
 public:
  Finder(const Context& context, const GuardSpec& guard, Stage& stage)
      : context_(context),
        guard_(guard),
        stage_(stage),
        benchmarks_(measure::plans_of(context.candidate(), guard.suite)) {
    if (guard.benchmarks.empty()) return;
    std::erase_if(benchmarks_, [&](const BenchmarkSpec& benchmark) {
      return std::ranges::count(guard.benchmarks, benchmark.name) == 0;
    });
  }

  FoundFigure find(const std::string& figure) {
    FoundFigure finding;
    for (const Likelihood likelihood : {Likelihood::by_name, Likelihood::maybe}) {
      for (const BenchmarkSpec& benchmark : benchmarks_) {
        for (const Source& source : benchmark.sources) {
          const bool runs = source.command.empty() || !source.optional ||
                            os::find_program(source.command).has_value();
          const bool owns_row = benchmark.name == row_of(figure) && !source.as<SelfReported>();
          const bool fits = gives(source, literal_glob(figure)) == likelihood;
          finding.row_exists |= owns_row && runs;
          finding.benchmark_optional |= (owns_row || fits) && source.optional;
          if (fits && runs && try_source(benchmark, source, figure, finding)) return finding;
        }
      }
    }
    return finding;
  }

 private:
  /// Only the case that gives the row needs to run.
  Source narrowed_to_row(const Source& source, const std::string& row) {
    const auto harness = measure::harness_of(source);
    if (!harness || !harness->traits.case_is_a_row) return source;
    const std::string name = measure::case_behind(source, row, context_.executor);
    return row == source.benchmark + '/' + name ? source.for_case(name) : source;
  }

  bool try_source(const BenchmarkSpec& benchmark, Source source, const std::string& figure,
                  FoundFigure& finding) {
    const std::string row = row_of(figure);
    if (!source.rows.empty()) {
      if (!glob_matches(source.rows, row)) return false;
      source.matched_rows = {row};
    }
    stage_.enter(context_.candidate(), benchmark);
    if (source.as<Summed>()) {
      finding.sampler =
          sum_sampler(context_.candidate(), guard_.suite, source, stage_, context_.executor);
    } else {
      finding.sampler = measure::sampler_for(narrowed_to_row(source, row), context_.executor,
                                             measure::Pace::brief);
    }
    finding.first_reading = finding.sampler.sample();
    finding.row_exists |= std::ranges::count(finding.first_reading, row, &Figure::row) > 0;
    if (find_in(finding.first_reading, figure) == nullptr) return false;
    finding.source = std::move(source);
    return true;
  }

  const Context& context_;
  const GuardSpec& guard_;
  Stage& stage_;
  std::vector<BenchmarkSpec> benchmarks_;
};

/// A skip or an Error for a figure that was not found; else nothing.
std::optional<GuardResult> absence(const GuardSpec& guard, const std::string& figure,
                                   const FoundFigure& finding) {
  if (finding.source) return std::nullopt;
  const std::string row = row_of(figure);
  if (finding.row_exists) fail("the row {} exists, but the figure {} is missing", row, figure);
  if (!guard.optional && !finding.benchmark_optional) {
    fail("no benchmark of the suite gave the row {}; mark the guard OPTIONAL if it may be absent",
         row);
  }
  return GuardResult{.passed = true, .skipped = true, .message = "the row " + row + " is absent"};
}

GuardResult check_budget(const GuardSpec& guard, const FoundFigure& finding) {
  const auto judge = [&](std::vector<Figure>& figures) {
    for (Figure& figure : figures) judge::judge(figure);
    figures = {pick(figures, guard.figure)};
    judge_bounds(figures[0], guard.at_least, guard.at_most);
  };
  const Figure figure = measure_alone(*finding.source, finding.sampler, judge)[0];
  return check_bounds(guard, figure, guard.figure + " is " + beside_bound(figure, figure.value));
}

GuardResult check_speed_up(const Context& context, const GuardSpec& guard, const FoundFigure& fast,
                           const FoundFigure& slow, Milliseconds start) {
  const Figure model = pick(fast.first_reading, guard.faster);
  const bool is_rate = model.metric.better == Better::higher;
  const auto only = [&](const measure::Reading& reading, const std::string& name) {
    const Figure figure = pick(reading, name);
    return measure::Reading{
        {{.metric = {"", figure.metric.unit, is_rate ? Better::higher : Better::lower},
          .value = figure.value}}};
  };
  measure::PairSampler pairs = measure::alternating(
      {[&] { return only(slow.sampler.sample(), guard.than); }},
      {[&] { return only(fast.sampler.sample(), guard.faster); }}, context.executor);
  if (find_in(fast.first_reading, guard.than) != nullptr) {
    pairs.sample = [&] {
      const measure::Reading both = fast.sampler.sample();
      return judge::Observation{only(both, guard.faster), only(both, guard.than), "one run"};
    };
  }
  const judge::Boundary boundary = {.tolerance = is_rate ? 1 - guard.factor : 1 / guard.factor - 1,
                                    .strict = true};
  const Source timing = {
      .sampling = {.max_time = guard.max_time.value_or(fast.source->sampling.max_time)},
      .defaults = {.statistic = fast.source->statistic_of(model)}};
  measure::ReferenceFaults faults;
  const Figure outcome = judge_pairs({pairs}, {.boundary = boundary}, start,
                                     {timing, timing, context.executor, faults})[0];
  if (!outcome.baseline || outcome.has(Why::reference_failed) || faults.reason()) {
    fail("{} and {} don't compare: {}", guard.faster, guard.than, report::explanation(outcome));
  }
  const double ratio = outcome.change().value_or(0) + 1;
  const double speed_up = is_rate ? ratio : 1 / ratio;
  const bool has_ratio = outcome.change() && ratio > 0;
  const bool undecided = outcome.has(Why::out_of_time);
  std::string remark;
  const double of_numbers = outcome.value.value_or(0) / *outcome.baseline;
  if (has_ratio && std::abs(of_numbers / ratio - 1) > 0.005) {
    remark = fmt::format(
        "\nthe factor is the median of {} pairs' own factors, so it is not that of the two medians",
        outcome.samples.size());
  }
  if (outcome.has(Why::median_of_pairs)) {
    remark += "\nSTATISTIC min doesn't apply here: the guard is about the median pair";
  }
  return {.passed = outcome.passed() || undecided,
          .skipped = undecided,
          .message =
              fmt::format(
                  "{} ({}) is {} as fast as {} ({}); it must be more than {:g} times{}",
                  guard.faster, report::with_unit(outcome, outcome.value),
                  has_ratio ? fmt::format("{:.2f} times", speed_up) : "an unknown number of times",
                  guard.than, report::with_unit(outcome, outcome.baseline), guard.factor,
                  undecided ? ", and MAX_TIME ran out with that too close to call" : "") +
              remark};
}

}  // namespace

GuardResult check_bounds(const GuardSpec& guard, Figure figure, std::string finding) {
  judge_bounds(figure, guard.at_least, guard.at_most);
  for (const auto& [word, bound] :
       {std::pair("least", guard.at_least), std::pair("most", guard.at_most)}) {
    if (!bound) continue;
    finding +=
        fmt::format("; it must be at {} {}", word, beside_bound(figure, bound_for(figure, *bound)));
  }
  return {.passed = figure.passed(), .message = finding};
}

GuardResult check_figures(const Context& context, const GuardSpec& guard, Stage& stage) {
  const Milliseconds start = context.executor.now();
  Finder finder(context, guard, stage);
  if (!guard.figure.empty()) {
    const FoundFigure finding = finder.find(guard.figure);
    const auto skip = absence(guard, guard.figure, finding);
    return skip ? *skip : check_budget(guard, finding);
  }
  const FoundFigure fast = finder.find(guard.faster);
  const bool same_run = fast.source && find_in(fast.first_reading, guard.than) != nullptr;
  const FoundFigure slow = same_run ? fast : finder.find(guard.than);
  const auto without_fast = absence(guard, guard.faster, fast);
  const auto without_slow = absence(guard, guard.than, slow);
  if (without_fast || without_slow) return without_fast ? *without_fast : *without_slow;
  return check_speed_up(context, guard, fast, slow, start);
}

}  // namespace benchgate::run
