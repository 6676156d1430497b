// Figures, verdicts and outcomes in words, and numbers scaled to readable units, the same in every
// report.
#pragma once

#include <string>
#include <string_view>

#include "model/figure.h"
#include "model/results.h"

namespace benchgate::report {

struct Scale {
  /// What a value is multiplied by.
  double factor = 1;
  std::string unit;
};

/// For values near `typical`: µs or ns below 0.1 ms, and a larger unit for a size or a rate of
/// five digits or more. An exact figure keeps all its digits.
Scale scale_for(const Metric& metric, double typical);

/// One scale for the whole figure, so that its `baseline` and its `value` compare by eye.
Scale scale_of(const Figure& figure);

/// "ok", "REGRESSED", or for a count that moved, "MORE CHECKS" or "FEWER CHECKS".
std::string verdict_label(const Figure& figure);

/// "12.50 ms", "13.76 GB/s" or "-", in the figure's scale.
std::string with_unit(const Figure& figure, std::optional<double> number);

/// "faster", "smaller" or "better" for an `ok` figure whose whole interval is a gain; else empty.
std::string_view gain_word(const Figure& figure);

/// "reference" or "baseline": what the figures were compared with, or those of one suite.
std::string_view other_side_in(const Results& results, std::optional<std::string_view> suite = {});

/// "shared-core, 28 pairs in 28 layouts"
std::string method_text(const PairedChange& change);

/// "+25.0%", or from pairs "+0.2%, at most +0.9%"; empty when there is nothing to compare.
std::string change_text(const Figure& figure);

/// "10% and 0.1 ms", "exact" or "report only".
std::string limit_text(const Figure& figure);

/// "baseline 10.00 ms, now 12.50 ms, +25.0% (limit 10%)"
std::string numbers_text(const Figure& figure);

/// "benchmark parse in suite main"
std::string gate_subject(const GateChange& change);

/// "TOLERANCE was 5%, now 50%", "REPORT_ONLY was not set, now ON" or "removed".
std::string gate_change_text(const GateChange& change);

/// "passed: 3 ok, 0 unjudged"
std::string outcome_line(const Results& results);

/// Of an inconclusive run: "nothing was compared".
std::string_view why_inconclusive(const Results& results);

/// The first 12 characters, and "-dirty" where the work tree had changes that the commit lacks.
std::string short_commit(std::string_view commit, bool dirty);

}  // namespace benchgate::report
