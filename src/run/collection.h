// Joins what the tests of one run have stored.
#pragma once

#include "run/run_folder.h"

namespace benchgate::run {

/// In the order of declaration, with each figure's and guard's location, and the run's origin.
Results collect_run(const Project& project, const RunFolder& folder);

}  // namespace benchgate::run
