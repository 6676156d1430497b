// Guards: tests of a condition that must hold, whatever a baseline or a reference says.
#pragma once

#include <string>

#include "run/context.h"

namespace benchgate::run {

/// The test bench.<suite>.guard.<name>. Stores its results.
Results run_guard(const Context& context, const std::string& id);

/// Runs the suite's guards with a command that haven't run. One that fails is an Error.
void require_guards(const Context& context, const std::string& suite);

}  // namespace benchgate::run
