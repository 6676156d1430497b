// A verdict in words, the same in every report.
#pragma once

#include <string>

#include "model/figure.h"

namespace benchgate::report {

/// "ok", "REGRESSED", or for a count that moved, "MORE CHECKS" or "FEWER CHECKS".
std::string verdict_label(const Figure& figure);

/// "12.50 ms", or "-". Times below 0.1 ms are shown in µs or ns.
std::string with_unit(const Figure& figure, std::optional<double> number);

/// "+25.0%", or from pairs "+0.2%, at most +0.9%"; empty when there is nothing to compare.
std::string change_text(const Figure& figure);

/// "10% and 0.1 ms", "exact" or "report only".
std::string limit_text(const Figure& figure);

/// "baseline 10.00 ms, now 12.50 ms, +25.0% (limit 10%)"
std::string numbers_text(const Figure& figure);

}  // namespace benchgate::report
