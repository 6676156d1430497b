#include "stats/summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchgate::stats {

double median(std::vector<double> samples) {
  const auto middle = samples.begin() + std::ssize(samples) / 2;
  std::nth_element(samples.begin(), middle, samples.end());
  if (samples.size() % 2 == 1) return *middle;
  return std::midpoint(*std::max_element(samples.begin(), middle), *middle);
}

double mean(const std::vector<double>& samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double stddev(const std::vector<double>& samples) {
  if (samples.size() < 2) return 0;
  const double centre = mean(samples);
  double squares = 0;
  for (const double sample : samples) squares += (sample - centre) * (sample - centre);
  return std::sqrt(squares / static_cast<double>(samples.size() - 1));
}

double mad(const std::vector<double>& samples) {
  const double centre = median(samples);
  std::vector<double> deviations = samples;
  for (double& deviation : deviations) deviation = std::abs(deviation - centre);
  return median(std::move(deviations));
}

std::vector<double> without_outliers(const std::vector<double>& samples) {
  const double centre = median(samples);
  const double spread = mad(samples);
  std::vector<double> kept = samples;
  if (spread > 0) {
    std::erase_if(kept, [&](double x) { return std::abs(0.6745 * (x - centre) / spread) > 3.5; });
  }
  return kept;
}

}  // namespace benchgate::stats
