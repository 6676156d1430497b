#pragma once

#include <string_view>

#include "model/results.h"

namespace benchgate::cli {

/// Writes to standard output; a failure to do so is an Error.
void print(std::string_view text);

/// Writes each as a line on standard error.
void warn(const std::vector<std::string>& warnings);

/// True on a terminal, unless NO_COLOR is set.
bool colour_wanted();

/// Prints the results as results.json or as a table, and gives their exit status.
int print_results(const Results& results, bool json);

}  // namespace benchgate::cli
