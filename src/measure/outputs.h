// Whether the two sides give the same answer.
#pragma once

#include <optional>

#include "measure/executor.h"
#include "model/source.h"

namespace benchgate::measure {

/// SAME_OUTPUT. Runs each side once, and throws an Error with the first line that differs.
void require_same_output(const Source& reference, const Source& candidate, Executor& executor);

/// Tells the first line that differs, if each side prints the same from run to run.
std::optional<Reason> change_of_output(const Source& reference, const Source& candidate,
                                       Executor& executor);

}  // namespace benchgate::measure
