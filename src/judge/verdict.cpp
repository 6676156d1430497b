#include "judge/verdict.h"

#include <algorithm>
#include <cmath>

#include "model/count_methods.h"
#include "model/text.h"
#include "model/unit.h"
#include "stats/summary.h"

namespace benchgate::judge {
namespace {

void conclude(Figure& figure, Verdict verdict, Reason why) {
  figure.verdict = verdict;
  figure.reasons.push_back(std::move(why));
}

Verdict verdict_of_value(const Figure& figure, double value, double before) {
  const Boundary limits = {figure.limits.tolerance, figure.limits.min_delta};
  if (is_beyond(figure.metric, before, value, limits)) return Verdict::regressed;
  return is_beyond(figure.metric, before, 2 * before - value, limits) ? Verdict::improved
                                                                      : Verdict::ok;
}

void judge_value(Figure& figure, double value, double before) {
  figure.verdict = verdict_of_value(figure, value, before);
  if (figure.settled) return;
  const auto agrees = [&](double sample) {
    return (verdict_of_value(figure, sample, before) == Verdict::regressed) == figure.failed();
  };
  if (figure.samples.size() < 2 || !std::ranges::all_of(figure.samples, agrees)) {
    return conclude(figure, Verdict::unjudged, {Why::unsettled});
  }
  figure.reasons.push_back({Why::one_sided});
}

void judge_by_test(Figure& figure, const Boundary& boundary) {
  switch (side_of(figure, boundary)) {
    case Position::undecided:
      return is_probably_beyond(figure, boundary)
                 ? conclude(figure, Verdict::regressed, {Why::over_half_the_limit})
                 : conclude(figure, Verdict::unjudged, {Why::out_of_time});
    case Position::beyond: figure.verdict = Verdict::regressed; return;
    case Position::within:
      figure.verdict = proves_gain(figure, boundary) ? Verdict::improved : Verdict::ok;
  }
}

/// Whether a value of 0 only shows that the clock was too coarse. A count of 0 is a true figure,
/// but a time of 0 is not.
bool is_unclocked(const Figure& figure) {
  return figure.limits.min_delta == 0 &&
         parse_unit(figure.metric.unit).dimension == Dimension::time;
}

void compare(Figure& figure, double value, double before, const std::optional<Boundary>& tested) {
  if (figure.metric.better == Better::exact) {
    // Rounding may set two decimals apart, but never two whole numbers.
    const bool same =
        std::abs(value - before) < 1 && excess(figure.metric, before, value, {0}) == 0;
    figure.verdict = same ? Verdict::ok : Verdict::changed;
    return;
  }
  if (before == 0 && value != 0) {
    if (is_unclocked(figure)) return conclude(figure, Verdict::unjudged, {Why::zero_time});
    figure.reasons.push_back({Why::from_zero});
  }
  tested ? judge_by_test(figure, *tested) : judge_value(figure, value, before);
  // A process that the candidate left running was killed. Its work went unmeasured, so the gain may
  // be false.
  const Reason killed_work = {Why::left_running, {"program"}};
  if (figure.verdict == Verdict::improved && std::ranges::count(figure.reasons, killed_work) > 0) {
    figure.verdict = Verdict::unjudged;
  }
}

bool is_judged(const Figure& figure, Dimension dimension, Better better) {
  return figure.metric.better == better && !figure.limits.report_only &&
         parse_unit(figure.metric.unit).dimension == dimension;
}

/// The factor by which rate times time, the work that was done, has changed.
std::optional<double> change_of_work(const Figure& rate, const Figure& time) {
  std::vector<double> factors;
  const auto add = [&](double before, double candidate) {
    if (before > 0) factors.push_back(candidate / before);
  };
  const std::size_t pairs = std::min(rate.baseline_samples.size(), time.baseline_samples.size());
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    add(rate.baseline_samples[pair] * time.baseline_samples[pair],
        rate.samples[pair] * time.samples[pair]);
  }
  if (pairs == 0 && rate.value && rate.baseline && time.value && time.baseline) {
    add(*rate.baseline * *time.baseline, *rate.value * *time.value);
  }
  return factors.empty() ? std::nullopt : std::optional(stats::median(factors));
}

}  // namespace

Comparand counterpart_in(const Figure& other, const Metric& metric) {
  if (other.verdict == Verdict::error && !other.value) {
    return {.obstacle = Reason{Why::reference_failed, {other.note}}};
  }
  if (!other.value) return {};
  const Metric& other_metric = other.metric;
  if (other_metric.method.empty() && is_revised_method(metric.method)) {
    return {.obstacle = Reason{Why::other_method, {"not named", metric.method}}};
  }
  if (!other_metric.method.empty() && !metric.method.empty() &&
      lowercase(other_metric.method) != lowercase(metric.method)) {
    return {.obstacle = Reason{Why::other_method, {other_metric.method, metric.method}}};
  }
  if (other_metric.unit.empty() || metric.unit.empty()) return {other.value};
  if (const auto value = Quantity{*other.value, other_metric.unit}.in(metric.unit)) return {value};
  return {.obstacle = Reason{Why::other_unit, {other_metric.unit, metric.unit}}};
}

void judge(Figure& figure, const std::optional<Reason>& obstacle,
           const std::optional<Boundary>& tested) {
  if (figure.verdict == Verdict::error) return;
  // A figure that is judged again loses its reasons, except `left_running`, which comes from its
  // source.
  std::erase_if(figure.reasons, [](const Reason& old) { return old.why != Why::left_running; });
  figure.verdict = Verdict::unjudged;
  if (obstacle && obstacle->why == Why::only_in_reference) {
    conclude(figure, Verdict::gone, *obstacle);
  } else if (!figure.value && obstacle &&
             (obstacle->is_time_limit() || obstacle->why == Why::system_lacks)) {
    figure.reasons.push_back(*obstacle);
  } else if (!figure.value) {
    if (figure.note.empty()) figure.reasons.push_back({Why::no_value});
  } else if (figure.metric.method == "slope" && *figure.value == 0) {
    figure.value.reset();
    figure.set_error("the time doesn't grow with {reps}: most trials took no longer than one");
  } else if (figure.only_for_show()) {
    figure.reasons.push_back({figure.limits.report_only ? Why::report_only : Why::no_direction});
  } else if (obstacle) {
    const bool is_new =
        obstacle->why == Why::not_in_reference || obstacle->why == Why::cannot_run_there;
    conclude(figure, is_new ? Verdict::new_figure : Verdict::unjudged, *obstacle);
  } else if (!figure.baseline) {
    figure.verdict = Verdict::new_figure;
  } else {
    compare(figure, *figure.value, *figure.baseline, tested);
  }
}

void pass_as_unchanged(Figure& figure) {
  if (figure.verdict == Verdict::error) return;
  // One run is enough to know an exact figure. Any other is left without a value.
  if (figure.metric.better != Better::exact) figure.value.reset();
  figure.baseline = figure.value;
  figure.samples.clear();
  figure.stddev.reset();
  figure.verdict = figure.only_for_show() ? Verdict::unjudged : Verdict::ok;
  figure.reasons = {{!figure.only_for_show()     ? Why::unchanged
                     : figure.limits.report_only ? Why::report_only
                                                 : Why::no_direction}};
}

void withdraw_red(Figure& figure, Reason why) {
  if (figure.verdict != Verdict::regressed && figure.verdict != Verdict::changed) return;
  std::erase_if(figure.reasons, [](const Reason& old) {
    return old.why == Why::worse_than_baseline || old.why == Why::count_rose ||
           old.why == Why::count_fell || old.why == Why::how_to_accept;
  });
  conclude(figure, Verdict::unjudged, std::move(why));
}

void qualify(Figure& figure, const std::vector<Reason>& remarks) {
  if (!figure.baseline || !figure.value) return;
  const bool withholds_pass = std::ranges::any_of(remarks, [](const Reason& remark) {
    return remark.why == Why::other_work || remark.why == Why::only_shared_code;
  });
  if (withholds_pass && (figure.verdict == Verdict::ok || figure.verdict == Verdict::improved)) {
    figure.verdict = Verdict::unjudged;
  }
  figure.reasons.insert(figure.reasons.begin(), remarks.begin(), remarks.end());
}

void confirm_pass(Figure& figure, const Figure& second, const std::string& files) {
  if (!figure.passed() || second.passed()) return;
  const auto failed = std::ranges::find_if(second.reasons, [](const Reason& reason) {
    return reason.why == Why::reference_failed || reason.why == Why::cannot_run_there;
  });
  if (!second.baseline && failed != second.reasons.end()) {
    return figure.reasons.push_back({Why::only_as_they_stand, failed->facts});
  }
  figure.verdict = Verdict::unjudged;
  const std::string unit = figure.metric.unit.empty() ? "" : ' ' + figure.metric.unit;
  figure.reasons.insert(
      figure.reasons.begin(),
      second.failed() && second.baseline
          ? Reason{Why::slower_with_own_files,
                   {files, second.show(second.baseline) + unit, second.show(second.value) + unit}}
          : Reason{Why::unsure_with_own_files, {files}});
}

void excuse_reference(Figure& figure, const Reason& why) {
  if (figure.verdict == Verdict::unjudged && figure.has(Why::reference_failed)) judge(figure, why);
}

bool bears_out(const Figure& across_layouts, const Figure& as_linked, const Boundary& boundary) {
  const std::optional<double> change = across_layouts.change();
  if (as_linked.verdict == Verdict::unjudged || !change) return false;
  const double before = across_layouts.baseline.value_or(0);
  const double candidate = before + *change * std::abs(before);
  if (as_linked.verdict == Verdict::improved) {
    return verdict_of_value(as_linked, candidate, before) == Verdict::improved;
  }
  return is_beyond(as_linked.metric, before, candidate, boundary) == as_linked.failed();
}

void go_without_layouts(Figure& figure, Reason why) {
  if (figure.verdict == Verdict::unjudged) return;
  if (why.why == Why::too_few_layouts) why.why = Why::no_time_for_layouts;
  if (why.is_time_limit())
    why = {Why::layouts_cut_short, {why.why == Why::over_budget ? "BENCHGATE_BUDGET" : "MAX_TIME"}};
  figure.reasons.insert(figure.reasons.begin(), std::move(why));
}

bool mirrors(const Figure& rate, const Figure& time) {
  if (!is_judged(rate, Dimension::rate, Better::higher) || rate.row != time.row ||
      rate.suite != time.suite || !is_judged(time, Dimension::time, Better::lower) ||
      rate.limits.tolerance != time.limits.tolerance) {
    return false;
  }
  // The two may come from different clocks, as in Google Benchmark, so they need not agree exactly.
  const auto work = change_of_work(rate, time);
  return work && std::abs(*work - 1) <= std::min(rate.limits.tolerance / 2, 0.02);
}

void follow_times(std::vector<Figure>& figures) {
  for (auto first = figures.begin(), last = first; first != figures.end(); first = last) {
    last = std::find_if(first, figures.end(),
                        [&](const Figure& figure) { return figure.row != first->row; });
    for (auto rate = first; rate != last; ++rate) {
      const auto time =
          std::find_if(first, last, [&](const Figure& other) { return mirrors(*rate, other); });
      if (time == last) continue;
      rate->verdict = time->verdict;
      rate->reasons = {{Why::follows_time, {time->metric.name}}};
    }
  }
}

}  // namespace benchgate::judge
