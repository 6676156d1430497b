#include "measure/pairs.h"

#include <algorithm>
#include <unordered_map>

#include "judge/stored_rule.h"
#include "model/figure_index.h"
#include "stats/sign_test.h"
#include "stats/summary.h"

namespace benchgate::measure {
namespace {

/// What is only shown gets this many pairs, unless other figures keep the runs going.
constexpr std::size_t pairs_for_show = 3;

bool takes_test(const Figure& figure) {
  return figure.verdict != Verdict::error && !figure.samples.empty() &&
         !figure.baseline_samples.empty() && !figure.limits.report_only &&
         (figure.metric.better == Better::lower || figure.metric.better == Better::higher);
}

/// The pairs of one method.
class Contest {
 public:
  explicit Contest(const PairRules& rules) : rules_(rules) {}

  void add(const Pair& pair) {
    if (pair.method != method_) {
      entries_.clear();
      places_.clear();
      pairs_ = 0;
      method_ = pair.method;
    }
    remark_ = pair.remark;
    const FigureIndex references(pair.reference);
    for (const Figure& figure : pair.candidate) record(figure, references.find(figure));
    if (++pairs_ == 1) {
      gone_ = judge::gone_figures({.figures = pair.candidate}, {.figures = pair.reference},
                                  [](const Figure&) { return true; });
      tested_ = std::ranges::count_if(entries_, takes_test, &Entry::figure);
    }
    false_red_rate_ = rules_.false_red_rate * pair.share_of_false_reds /
                      std::max(static_cast<double>(tested_), 1.0);
    for (Entry& entry : entries_) {
      if (pair.trusted && !entry.decided && takes_test(entry.figure)) {
        entry.decided =
            judge::side_of(entry.figure, boundary(entry.figure)) != judge::Side::undecided;
      }
    }
  }

  [[nodiscard]] bool decided() const {
    return std::ranges::all_of(entries_, [&](const Entry& entry) {
      const Figure& figure = entry.figure;
      if (takes_test(figure)) return entry.decided;
      return pairs_ >= pairs_for_show || figure.metric.better == Better::exact || !figure.value;
    });
  }

  /// Whether most pairs of an undecided figure are beyond its limit.
  [[nodiscard]] bool leans_red() const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
      const Figure& figure = entry.figure;
      return !entry.decided && takes_test(figure) &&
             2 * judge::pairs_beyond(figure, boundary(figure)) > figure.samples.size();
    });
  }

  [[nodiscard]] bool could_decide() const { return pairs_ >= stats::pairs_needed(false_red_rate_); }

  std::vector<Figure> verdicts() {
    std::vector<Figure> figures;
    for (Entry& entry : entries_) {
      conclude(entry);
      figures.push_back(std::move(entry.figure));
    }
    for (Figure& figure : gone_) {
      if (!places_.contains(figure.name())) figures.push_back(std::move(figure));
    }
    return figures;
  }

 private:
  struct Entry {
    Figure figure;
    std::string reference_fault;
    /// Its pairs then stay as they are: a test that has stopped doesn't go on.
    bool decided = false;
  };

  [[nodiscard]] judge::Boundary boundary(const Figure& figure) const {
    if (rules_.boundary) return *rules_.boundary;
    return judge::boundary_of(figure, rules_.acceptances.value_or(std::vector<judge::Acceptance>()),
                              false_red_rate_);
  }

  void record(const Figure& now, const Figure* reference) {
    const auto [place, is_new] = places_.emplace(now.name(), entries_.size());
    if (is_new) {
      entries_.push_back({now});
      entries_.back().figure.samples.clear();
    }
    Entry& entry = entries_[place->second];
    Figure& figure = entry.figure;
    if (now.verdict == Verdict::error) figure = now;
    if (figure.verdict == Verdict::error || entry.decided || !now.value) return;
    std::optional<double> before;
    if (reference != nullptr && reference->verdict == Verdict::error) {
      entry.reference_fault = reference_failed_note + reference->note;
    } else if (reference != nullptr && reference->value) {
      before = Quantity{*reference->value, reference->metric.unit}.in(figure.metric.unit);
      if (!before) entry.reference_fault = "the reference is in " + reference->metric.unit;
    }
    // Samples are either all paired or all unpaired.
    if (before && figure.baseline_samples.empty()) figure.samples.clear();
    if (before) figure.baseline_samples.push_back(*before);
    if (before || figure.baseline_samples.empty()) figure.samples.push_back(*now.value);
  }

  void conclude(Entry& entry) const {
    Figure& figure = entry.figure;
    if (figure.verdict == Verdict::error) return;
    if (!figure.samples.empty()) figure.value = stats::median(figure.samples);
    if (!figure.baseline_samples.empty()) {
      judge::estimate_change(figure, method_, false_red_rate_);
      if (figure.metric.better == Better::exact) figure.paired.reset();
    }
    if (takes_test(figure)) {
      judge::judge_pairs(figure, boundary(figure));
      if (figure.verdict != Verdict::ok) figure.add_note(remark_);
    } else if (figure.baseline_samples.empty() && !entry.reference_fault.empty()) {
      figure.verdict = Verdict::unjudged;
      figure.add_note(entry.reference_fault);
    } else {
      judge::judge_beside_reference(figure);
    }
    if (rules_.acceptances) judge::apply_acceptances(figure, *rules_.acceptances);
  }

  const PairRules& rules_;
  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<Figure> gone_;
  std::string method_;
  std::string remark_;
  std::size_t pairs_ = 0;
  std::ptrdiff_t tested_ = 0;
  double false_red_rate_ = judge::error_rate;
};

}  // namespace

PairSampler alternating(const Sampler& reference, const Sampler& candidate, Executor& executor) {
  return [reference, candidate, &executor] {
    Pair pair = {.method = std::string(to_string(Pairing::alternate))};
    const bool candidate_first = executor.toss_coin();
    if (candidate_first) pair.candidate = candidate.sample();
    pair.reference = on_reference(reference.sample);
    if (!candidate_first) pair.candidate = candidate.sample();
    return pair;
  };
}

std::vector<Figure> decide_by_pairs(const PairSampler& sampler, const PairRules& rules,
                                    Executor& executor) {
  Contest contest(rules);
  while (true) {
    const Milliseconds before = executor.now();
    const Pair pair = sampler();
    contest.add(pair);
    const Milliseconds now = executor.now();
    const double share = pair.share_of_time < 1 && !contest.leans_red() ? pair.share_of_time : 1;
    const bool time_for_another = now + (now - before) <= rules.start + rules.max_time * share;
    if (pair.trusted && (contest.decided() || (!time_for_another && contest.could_decide()))) break;
  }
  return contest.verdicts();
}

}  // namespace benchgate::measure
