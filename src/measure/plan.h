// A benchmark's plan: the list of things to measure, each a Source that one instrument takes in one
// go. Measuring, layouts, causes and bisection all read it.
//
// Commands and metrics are expanded here at once. A harness's cases are known only once its program
// is built and set up, so they are expanded when first asked for, and the program is asked once.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/harness.h"
#include "measure/executor.h"
#include "spec/catalog.h"

namespace benchgate::measure {

/// The benchmark with its plan as its sources; with a `case_name`, that of one discovered case.
BenchmarkSpec plan_of(const spec::Catalog& project, const std::string& id,
                      const std::string& case_name = "");
std::vector<BenchmarkSpec> plans_of(const spec::Catalog& project, const std::string& suite);

/// Splits each source whose measures need several instruments, such as a time and a count of
/// instructions, into one for each.
std::vector<Source> by_instrument(const std::vector<Source>& sources);

/// Null unless its FORMAT is a harness's. It knows the program's help if that has been asked for.
std::unique_ptr<const formats::Harness> harness_of(const Source& source);
/// Whether it is a harness's program and takes its flags, which a wrapper may not.
bool has_cases(const Source& source, Executor& executor);
/// Its cases, without those that EXCLUDE_ROWS drops.
const std::vector<std::string>& cases_of(const Source& source, Executor& executor);
/// The case that gives this row. Empty if none does, or if the source has no cases.
std::string case_behind(const Source& source, const std::string& row, Executor& executor);

/// The source's command. With cases, each of its own runs once, for about `length`, and the report
/// goes to the file `report`.
Command brief_command(const Source& source, Milliseconds length, const std::string& report,
                      Executor& executor);

}  // namespace benchgate::measure
