#pragma once

#include <string>
#include <vector>

#include "model/results.h"
#include "report/changes.h"

namespace benchgate::report {

/// report.html: the sources in page/ with the data, as one file that loads nothing.
std::string format_html(const Results& results, const std::vector<AnalysedTimeline>& history);

}  // namespace benchgate::report
