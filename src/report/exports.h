// A run's figures for other tools. docs/reports.md describes each format.
#pragma once

#include <string>

#include "model/results.h"

namespace benchgate::report {

/// `[{"name", "unit", "value"}]`, as github-action-benchmark reads it.
std::string format_custom_json(const Results& results);

/// Bencher Metric Format.
std::string format_bencher_json(const Results& results);

/// One line for each figure, with its verdict. `benchgate history` reads it too.
std::string format_figures_csv(const Results& results);

}  // namespace benchgate::report
