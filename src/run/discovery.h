// DISCOVER: one test for each case of a harness's program.
#pragma once

#include <optional>
#include <string>

#include "measure/executor.h"
#include "run/context.h"

namespace benchgate::run {

/// The build step of DISCOVER: writes the list of cases for CTest and for the runner. A program
/// that can't list them doesn't fail the build: one test then runs it whole, and this says why.
std::optional<std::string> discover_cases(const spec::Catalog& project, const std::string& id,
                                          measure::Executor& executor);

/// The cases that a test is to run. CTest's tests are the cases of the user's own build, which may
/// be older than the candidate. So the test of a case that is gone runs nothing, and the first test
/// also runs the new cases.
std::vector<std::string> cases_for_test(const Context& context, const std::string& id,
                                        const std::string& case_name);

}  // namespace benchgate::run
