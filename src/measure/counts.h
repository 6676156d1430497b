// Counts of lines in a program's output, as figures.
#pragma once

#include "measure/sampler.h"
#include "model/source.h"
#include "scan/counter.h"

namespace benchgate::measure {

/// Counts in the output of one run of the source's command, or in its SCAN_FILE.
scan::Count take_count(const Source& source, Executor& executor);

/// Gives that count as a figure, which OPTIONAL leaves absent when the probe gives no answer.
Sampler count_sampler(const Source& source, Executor& executor, Pace pace);

}  // namespace benchgate::measure
