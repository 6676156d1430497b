// When a version that runs alone has had enough trials.
#pragma once

#include <functional>
#include <vector>

#include "judge/loop.h"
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
  /// A round that was cut short gives none, and throws OutOfTrials again.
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

}  // namespace benchgate::judge
