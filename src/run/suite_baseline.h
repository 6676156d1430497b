// What bench.report does with one suite's baseline file: gone rows, foreign times, and saving.
#pragma once

#include "run/context.h"

namespace benchgate::run {

/// Adds the suite's `gone` figures, and a problem if its times could not be judged here.
void review_baseline(const Context& context, const SuiteSpec& suite, Results& results);

/// Saves the suite's figures and adds a note, or adds the problem that made it refuse.
void save_baseline(const Context& context, const SuiteSpec& suite, Results& results);

}  // namespace benchgate::run
