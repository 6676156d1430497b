#pragma once

#include <vector>

#include "model/results.h"
#include "model/text.h"
#include "report/history.h"

namespace benchgate::report {

/// report.html: the sources in page/ with the data, as one file that loads nothing.
void write_html(const TextSink& sink, const Results& results,
                const std::vector<AnalysedTimeline>& history);

}  // namespace benchgate::report
