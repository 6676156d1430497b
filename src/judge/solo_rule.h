// The candidate run alone: when it has had enough trials, and how it compares with a baseline.
#pragma once

#include <functional>
#include <vector>

#include "judge/loop.h"
#include "model/results.h"
#include "model/source.h"

namespace benchgate::judge {

/// Gives figures their baselines and verdicts.
using Judge = std::function<void(std::vector<Figure>&)>;
using Progress = std::function<void(long done, long planned)>;

/// Takes TRIALS trials and, with MAX_STDDEV, further rounds until every figure has settled. While a
/// figure is `regressed`, it starts again up to RETRIES times, and each figure keeps its best.
class SoloRule : public Rule {
 public:
  /// The source must outlive the rule. Without a judge, there is no baseline.
  SoloRule(const Source& source, long usual_trials, Judge judge, Progress progress = {})
      : source_(source),
        usual_trials_(usual_trials),
        judge_(std::move(judge)),
        progress_(std::move(progress)) {}

  bool wants_more(Readings& readings) override;
  /// A retry that was cut short counts for nothing. If the first try was, there are no verdicts,
  /// and this throws OutOfTrials again.
  std::vector<Figure> verdicts(Readings& readings) override;

 private:
  void keep_best(std::vector<Figure> figures);

  const Source& source_;
  long usual_trials_;
  Judge judge_;
  Progress progress_;
  long round_length_ = 0;
  long retries_ = 0;
  std::vector<Figure> best_;
};

using FigurePredicate = std::function<bool(const Figure&)>;

/// Gives each figure its baseline, in the figure's own unit, and judges it. Adds no `gone` rows.
void judge_against(Results& candidate, const Results& baseline);

/// Whether it is a regressed time or rate, which a slower host could explain.
bool may_be_the_hosts_fault(const Figure& figure);

/// Makes such a figure `unjudged` if the yardsticks show that this host is slower by enough.
void allow_for_slower_host(Figure& figure, const Yardstick& candidate, const Yardstick& stored);

/// The baseline's figures that the candidate lacks although they are `expected`, with the verdict
/// `gone`. With no predicate, all are expected.
std::vector<Figure> gone_figures(const Results& candidate, const Results& baseline,
                                 const FigurePredicate& expected = {});

/// True when a figure of this kind can't be compared between the two origins.
bool is_foreign(const Figure& figure, const Origin& candidate, const Origin& stored);

}  // namespace benchgate::judge
