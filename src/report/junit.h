#pragma once

#include <string>

#include "model/results.h"

namespace benchgate::report {

/// One case for each figure, guard and problem. It is well-formed whatever a program printed.
std::string junit_xml(const Results& results);

}  // namespace benchgate::report
