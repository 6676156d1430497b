// An IDE runs one `ctest` for each test. Their results are kept for as long as the code stays.
#pragma once

#include "run/context.h"

namespace benchgate::run {

/// Call it before anything is built or measured, since the user may edit meanwhile.
void note_present_code(const Context& context);

/// Puts the run's results in place of those of the same tests. It drops the others too, if they are
/// of other code or were judged in another way.
void keep_as_latest(const Context& context, const Results& whole_run);

/// Each test's latest result. It is an Error if there is none for the present code.
Results latest_results(const std::string& build_folder);

}  // namespace benchgate::run
