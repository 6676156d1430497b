#include "run/comparison.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/verdict.h"
#include "measure/plan.h"
#include "measure/sources.h"
#include "report/wording.h"

namespace benchgate::run {
namespace {

using Compare =
    std::function<std::vector<Figure>(const Source& reference, const Source&, const judge::Terms&)>;

/// Tells an undecided figure what would decide it: four times the MAX_TIME, which halves the
/// interval, or a tolerance beyond the interval's end.
void say_what_would_decide(Figure& figure, Milliseconds max_time) {
  const auto reason = std::ranges::find(figure.reasons, Why::out_of_time, &Reason::why);
  if (reason == figure.reasons.end()) return;
  const PairedChange change = figure.paired.value_or(PairedChange());
  const auto& worst = figure.metric.better == Better::higher ? change.low : change.high;
  const double reach =
      std::max(std::abs(worst.value_or(2 * change.estimate)), figure.limits.tolerance);
  reason->facts = {fmt::format("{:.0f}s", std::ceil(4 * max_time.count() / 1000)),
                   fmt::format("{:.0f}%", std::ceil(reach * 100) + 1)};
}

void show_figure_so_far(measure::Timekeeper& time, const char* activity,
                        const std::optional<Figure>& figure) {
  if (figure && time.on_figures) time.on_figures({*figure});
  time.remind(activity, figure ? report::change_text(*figure) : "");
}

std::vector<Figure> compare_case(const Source& reference, const Source& candidate,
                                 const std::string& name, const judge::Terms& terms,
                                 measure::Executor& executor, const Compare& compare) {
  const measure::Timekeeper::Limit limit(executor.time, candidate.sampling.time_limit());
  const Source one_case = candidate.for_case(name);
  Reason why = {Why::not_in_reference};
  try {
    if (std::ranges::count(measure::cases_of(reference, executor), name) > 0) {
      return compare(reference.for_case(name), one_case, terms);
    }
  } catch (const ReferenceFailed& failure) {
    why = {Why::reference_failed, {failure.what()}};
  }
  return measure_alone(one_case, measure::sampler_for(one_case, executor, measure::Pace::brief),
                       without_baseline(why));
}

std::vector<Figure> compare_cases(const Source& reference, const Source& candidate,
                                  judge::Terms terms, measure::Executor& executor,
                                  const Compare& compare) {
  const std::vector<std::string>& cases = measure::cases_of(candidate, executor);
  if (cases.empty()) fail("`{}` has no cases", candidate.command.words[0]);
  const std::vector<std::string> reference_cases =
      measure::on_reference([&] { return measure::cases_of(reference, executor); });

  const std::string only_case = candidate.only_case();
  Results all;
  if (!only_case.empty()) {
    all.figures = compare_case(reference, candidate, only_case, terms, executor, compare);
  } else {
    terms.budget = terms.budget.split(cases.size());
    std::size_t to_come = cases.size();
    for (const std::string& name : cases) {
      executor.time.begin(candidate.benchmark + '/' + name, --to_come);
      try {
        auto figures = compare_case(reference, candidate, name, terms, executor, compare);
        if (executor.time.on_figures) executor.time.on_figures(figures);
        all.append({.figures = std::move(figures)});
      } catch (const judge::OutOfTrials& end) {
        all.append({.figures = unmeasured_figures(candidate.for_case(name), end.why)});
      }
    }
    // A case that may give no row, as a test without a benchmark does, is nothing to report.
    const bool may_give_no_row = !measure::harness_of(candidate)->traits.case_is_a_row;
    std::erase_if(all.figures, [&](const Figure& figure) {
      return may_give_no_row && !figure.value && !figure.baseline && !figure.failed() &&
             !figure.met_time_limit();
    });
    if (all.figures.empty()) fail("`{}` has no benchmarks", candidate.command.words[0]);
  }
  // Of the tests that DISCOVER made, the first reports the cases that are gone.
  if (only_case.empty() || only_case == cases[0]) {
    const std::set<std::string> kept(cases.begin(), cases.end());
    for (const std::string& name : reference_cases) {
      if (!kept.contains(name))
        all.append({.figures = gone_from_reference({reference.for_case(name)})});
    }
  }
  return std::move(all.figures);
}

}  // namespace

std::vector<Figure> measure_alone(const Source& source, const measure::Sampler& sampler,
                                  const judge::Judge& judge, const judge::Progress& progress) {
  return judge::decide([&] { return judge::Observation{sampler.sample()}; },
                       judge::SoloRule(source, sampler.usual_trials, judge, progress));
}

judge::Judge without_baseline(const Reason& why) {
  return [why](std::vector<Figure>& figures) {
    for (Figure& figure : figures) judge::judge(figure, why);
  };
}

std::vector<Figure> judge_pairs(const std::vector<measure::PairSampler>& methods,
                                judge::Terms terms, Milliseconds start,
                                const measure::SourcePair& sides,
                                const std::function<bool()>& hands_over) {
  const Sampling& sampling = sides.candidate.sampling;
  terms.budget = terms.budget.split(methods.size());
  if (!terms.statistic) {
    terms.statistic = [&](const Figure& figure) {
      return sides.candidate.column_of(figure).statistic;
    };
  }
  std::vector<Figure> figures;
  const measure::PairSampler* method = methods.data();
  for (;; ++method) {
    const auto turn = static_cast<double>(method - methods.data() + 1);
    const long trials = sampling.trials.value_or(method->usual_trials);
    const judge::Schedule schedule = {
        .clock = [&] { return sides.executor.now(); },
        .deadline = start + sampling.max_time,
        .early_deadline = start + sampling.max_time * turn / static_cast<double>(methods.size()),
        .untested_pairs = method->steady ? trials : std::min(trials, method->usual_trials),
        .steady = method->steady,
        .block_size = method->block_size,
        .time_linking = method->time_linking,
        .hands_over = hands_over,
        .on_look =
            [&](const auto& so_far) {
              if (!sides.executor.time.is_reminder_due()) return;
              show_figure_so_far(sides.executor.time,
                                 method->time_linking ? "measuring across layouts" : "measuring",
                                 so_far());
            }};
    const auto observe = [&] { return sides.faults.retrying(method->sample); };
    figures = judge::decide(observe, judge::PairedRule(terms, schedule));
    const auto ends = [](const Figure& figure) {
      return figure.failed() || figure.has(Why::reference_failed);
    };
    if (method == &methods.back() || std::ranges::any_of(figures, ends)) break;
  }

  const auto remark = method->remark ? method->remark() : std::nullopt;
  for (Figure& figure : figures) {
    if (figure.baseline_samples.empty() || figure.has(Why::follows_time)) continue;
    const auto add = [&](const Reason& reason) {
      figure.reasons.insert(figure.reasons.begin(), reason);
    };
    say_what_would_decide(figure, sampling.max_time);
    if (remark && figure.verdict != Verdict::ok && figure.verdict != Verdict::accepted)
      add(*remark);
    if (const auto lost = sides.faults.reason(); lost && !figure.has(Why::reference_failed))
      add(*lost);
    if (const Statistic statistic = sides.candidate.statistic_of(figure);
        statistic == Statistic::min && figure.metric.better != Better::exact) {
      add({Why::median_of_pairs, {std::string(to_string(statistic))}});
    }
  }
  return figures;
}

std::vector<Figure> compare_sources(const Source& reference, const Source& candidate,
                                    const judge::Terms& terms, measure::Executor& executor,
                                    const MakeLayouts& make_layouts) {
  const MakeSamplers make_samplers = [](const measure::SourcePair& sides, const Placement&) {
    return measure::pair_samplers_for(sides);
  };
  const Compare compare = [&](const Source& of_reference, const Source& of_candidate,
                              const judge::Terms& own) {
    return judge_versions(of_reference, of_candidate, make_samplers, own, executor, make_layouts);
  };
  const bool by_case = measure::has_cases(candidate, executor) && measure::on_reference([&] {
                         return measure::has_cases(reference, executor);
                       });
  if (by_case) return compare_cases(reference, candidate, terms, executor, compare);
  const measure::Timekeeper::Limit limit(executor.time, candidate.sampling.time_limit());
  return compare(reference, candidate, terms);
}

std::vector<Figure> absent_figures(const std::vector<Source>& sources, const std::string& note) {
  std::vector<Figure> figures;
  std::set<std::string> names;
  for (const Source& source : sources) {
    for (Figure& figure : measure::blank_figures(source)) {
      if (!names.insert(figure.name()).second) continue;
      figure.benchmark = source.benchmark;
      figure.note = note;
      judge::judge(figure);
      figures.push_back(std::move(figure));
    }
  }
  return figures;
}

std::vector<Figure> unmeasured_figures(const Source& source, const Reason& why) {
  std::vector<Figure> figures = source.described(measure::blank_figures(source));
  without_baseline(why)(figures);
  return figures;
}

std::vector<Figure> unchanged_figures(Source source, measure::Executor& executor) {
  std::vector<Figure> figures;
  if (source.as<Measured>() || source.as<Summed>()) {
    figures = source.described(measure::blank_figures(source));
  } else {
    // Only a run tells a count, and which figures a program reports.
    source.sampling.warmup = 0;
    source.sampling.min_time = Milliseconds(0);
    figures = measure::sampler_for(source, executor, measure::Pace::brief).sample();
  }
  std::ranges::for_each(figures, judge::pass_as_unchanged);
  return figures;
}

std::vector<Figure> gone_from_reference(const std::vector<Source>& sources) {
  std::vector<Figure> figures = absent_figures(sources, "");
  without_baseline({Why::only_in_reference})(figures);
  return figures;
}

}  // namespace benchgate::run
