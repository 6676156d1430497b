#include "judge/loop.h"

#include <fmt/format.h>

#include <utility>

#include "judge/verdict.h"
#include "model/error.h"
#include "model/row_matching.h"

namespace benchgate::judge {
namespace {

/// Makes `first` an error if a later trial's figure can't be put together with it.
void check_agreement(Figure& first, const Figure& later) {
  if (first.verdict == Verdict::error) return;
  if (later.verdict == Verdict::error) {
    first.set_error(later.note);
  } else if (later.metric.unit != first.metric.unit) {
    first.set_error(
        fmt::format("it came in {} and then in {}", first.metric.unit, later.metric.unit));
  } else if (first.metric.better == Better::exact && later.value != first.value) {
    first.set_error(fmt::format("it is EXACT, but was {} and then {}", first.show(first.value),
                                first.show(later.value)));
  } else {
    return;
  }
  first.value.reset();
  first.samples.clear();
  first.baseline_samples.clear();
}

}  // namespace

void Readings::add(Observation observation) {
  ++trials_;
  method_ = std::move(observation.method);
  const bool paired = observation.reference.has_value();
  Reading references = std::move(observation.reference).value_or(Reading());
  follow_renames(references, observation.candidate);
  for (Figure& figure : references) take_from_reference(figure);
  const FigureIndex index(references);
  const auto doubts = doubts_about_namesakes(references, observation.candidate);

  for (Figure& figure : observation.candidate) {
    const std::vector<double> samples = std::exchange(figure.samples, {});
    const auto [place, is_new] = places_.emplace(figure.name(), entries_.size());
    if (is_new) entries_.emplace_back(Entry{figure}).figure.reasons.clear();
    Entry& entry = entries_[place->second];
    check_agreement(entry.figure, figure);
    entry.leftovers += figure.has(Why::left_running) ? 1 : 0;
    if (entry.figure.verdict == Verdict::error) continue;
    std::vector<double>& kept = entry.figure.samples;
    if (paired) {
      const bool is_in_doubt = doubts.contains(figure.row);
      if (is_in_doubt) entry.obstacle = doubts.at(figure.row);
      if (figure.value) pair_up(entry, *figure.value, is_in_doubt ? nullptr : index.find(figure));
    } else if (!samples.empty()) {
      kept.insert(kept.end(), samples.begin(), samples.end());
    } else if (figure.value) {
      kept.push_back(*figure.value);
    }
  }
}

/// A failed run of the reference loses only that pair. But if its runs contradict each other, all
/// pairs of the figure are dropped.
void Readings::take_from_reference(Figure& figure) {
  if (figure.verdict == Verdict::error) return;
  const auto [place, is_new] = reference_places_.emplace(figure.name(), of_reference_.size());
  if (is_new) of_reference_.push_back(figure);
  Figure& first = of_reference_[place->second];
  check_agreement(first, figure);
  if (first.verdict != Verdict::error) return;
  figure = first;
  if (const auto candidate = places_.find(figure.name()); candidate != places_.end()) {
    entries_[candidate->second].figure.baseline_samples.clear();
  }
}

void Readings::pair_up(Entry& entry, double value, const Figure* reference) {
  Figure& figure = entry.figure;
  std::optional<double> before;
  if (reference != nullptr) {
    const Comparand comparand = counterpart_in(*reference, figure.metric);
    before = comparand.value;
    if (comparand.obstacle) entry.obstacle = comparand.obstacle;
    entry.reference_leftovers += reference->has(Why::left_running) ? 1 : 0;
  }
  if (entry.closed) return;
  // Samples are either all paired or all unpaired.
  if (before && figure.baseline_samples.empty()) figure.samples.clear();
  if (before) figure.baseline_samples.push_back(*before);
  if (before || figure.baseline_samples.empty()) figure.samples.push_back(value);
}

void Readings::end_for(const Reason& why) {
  for (Entry& entry : entries_) {
    // Unlike a failed run, another unit or method would stand however long the runs went on.
    if (!entry.obstacle || entry.obstacle->why == Why::reference_failed) entry.obstacle = why;
  }
}

Figure Readings::figure_of(const Entry& entry) const {
  Figure figure = entry.figure;
  // Warn only if most trials left a process. Now and then a helper ends just after its program, as
  // the first part of a pipeline may.
  if (2 * entry.leftovers > trials_) figure.reasons.push_back({Why::left_running, {"program"}});
  if (2 * entry.reference_leftovers > trials_) {
    figure.reasons.push_back({Why::left_running, {"reference"}});
  }
  return figure;
}

std::vector<Figure> decide(const std::function<Observation()>& observe, Rule&& rule) {
  Readings readings;
  bool has_a_trial = false;
  try {
    do {
      readings.add(observe());
      has_a_trial = true;
    } while (rule.wants_more(readings));
  } catch (const ReferenceFailed& failure) {
    if (!has_a_trial) throw;
    readings.end_for({Why::reference_failed, {failure.what()}});
  } catch (const OutOfTrials& end) {
    if (!has_a_trial) throw;
    readings.end_for(end.why);
  }
  return rule.verdicts(readings);
}

}  // namespace benchgate::judge
