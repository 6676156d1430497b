#include "report/suite_means.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/unit.h"
#include "report/wording.h"

namespace benchgate::report {

std::vector<SuiteMean> suite_means(const Results& results) {
  std::vector<SuiteMean> means;
  for (const Figure& figure : results.figures) {
    const auto change = figure.change();
    // A time of 0 on either side has no ratio.
    if (!change || *change <= -1 || figure.baseline.value_or(0) <= 0) continue;
    if (figure.verdict == Verdict::error || figure.metric.is_sum()) continue;
    if (parse_unit(figure.metric.unit).dimension != Dimension::time) continue;
    auto mean = std::ranges::find(means, figure.suite, &SuiteMean::suite);
    if (mean == means.end()) mean = means.insert(mean, {figure.suite});
    ++mean->times;
    mean->change += std::log1p(*change);
  }
  std::erase_if(means, [](const SuiteMean& mean) { return mean.times < 2; });
  for (SuiteMean& mean : means) {
    // Rounded, so that changes which cancel give 0 and not -0.00%.
    mean.change = std::expm1(std::round(mean.change / mean.times * 1e12) / 1e12);
  }
  return means;
}

std::string mean_text(const SuiteMean& mean) {
  return fmt::format("geometric mean of {} times: {} (not judged)", mean.times,
                     format_change(mean.change));
}

}  // namespace benchgate::report
