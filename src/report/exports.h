// A run's figures for other tools. docs/lookup/reports.md describes each format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/results.h"

namespace benchgate::report {

/// `[{"name", "unit", "value"}]`, as github-action-benchmark reads it. That action gives a whole
/// file one direction, so the file holds only the figures of `direction`. With none given it holds
/// all figures, but leaves out those where higher is better if lower is better for any other.
std::string format_custom_json(const Results& results, std::optional<Better> direction = {});

/// A warning if the export with no direction leaves figures out.
std::vector<std::string> custom_json_warnings(const Results& results);

/// Bencher Metric Format.
std::string format_bencher_json(const Results& results);

/// One line for each figure, with its verdict. `benchgate history` reads it too.
std::string format_figures_csv(const Results& results);

}  // namespace benchgate::report
