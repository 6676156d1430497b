// A misspelt figure glob leaves the default limits in force, and nothing else would show it.
#pragma once

#include "model/results.h"
#include "run/context.h"

namespace benchgate::run {

/// Notes each glob of a `TOLERANCE … FOR` or a `REPORT_ONLY` that matches no figure of its suite.
/// It says nothing of a suite that gave only some of its figures.
void note_idle_globs(const Context& context, Results& results);

}  // namespace benchgate::run
