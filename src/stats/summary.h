// Estimates of centre and spread. Each needs at least one sample.
#pragma once

#include <vector>

namespace benchgate::stats {

double median(std::vector<double> samples);
double mean(const std::vector<double>& samples);
/// The sample standard deviation; 0 for one sample.
double stddev(const std::vector<double>& samples);
/// The median absolute deviation from the median, unscaled.
double mad(const std::vector<double>& samples);

/// The samples whose modified z-score is within 3.5 (Iglewicz and Hoaglin, "How to Detect and
/// Handle Outliers", 1993); all of them when the MAD is 0.
std::vector<double> without_outliers(const std::vector<double>& samples);

}  // namespace benchgate::stats
