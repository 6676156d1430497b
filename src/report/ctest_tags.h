#pragma once

#include <string>

#include "model/results.h"

namespace benchgate::report {

/// A <CTestMeasurement> line for each figure with a value. CTest passes them on to CDash.
std::string ctest_measurements(const Results& results);

}  // namespace benchgate::report
