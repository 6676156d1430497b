// CI servers and CTest obey commands that they find in a log, such as "::error::" and "##vso[".
// This disarms any in text that quotes a program, and writes Benchgate's own commands for CTest.
#pragma once

#include <string>
#include <string_view>

#include "model/results.h"

namespace benchgate::report {

/// The text with a backslash that breaks each command: "##\[error]".
std::string without_log_commands(std::string_view text);

/// The same for JSON, with an escape in place of the backslash, so that every value is unchanged.
std::string json_without_log_commands(std::string_view json);

/// A <CTestMeasurement> line for each figure with a value. CTest passes them on to CDash.
std::string ctest_measurements(const Results& results);

}  // namespace benchgate::report
