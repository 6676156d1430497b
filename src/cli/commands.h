// Each function adds one subcommand, whose callback leaves the exit status in `status`.
#pragma once

#include <string>
#include <vector>

#include "run/given_build.h"

namespace CLI {
class App;
}

namespace benchgate::cli {

// Measuring and judging
void add_run(CLI::App& app, int& status);
void add_against(CLI::App& app, const std::vector<std::string>& cmake_arguments, int& status);
void add_measure(CLI::App& app, int& status);
void add_compare(CLI::App& app, int& status);
void add_bisect(CLI::App& app, int& status);
void add_doctor(CLI::App& app, int& status);

// Saved figures
void add_check(CLI::App& app, int& status);
void add_save(CLI::App& app, int& status);
void add_selftest(CLI::App& app, int& status);

// Other tools' output
void add_import(CLI::App& app, int& status);

// Traces
void add_scan(CLI::App& app, int& status);
void add_replay(CLI::App& app, int& status);

// Stored runs
void add_history(CLI::App& app, int& status);
void add_merge(CLI::App& app, int& status);
void add_report(CLI::App& app, int& status);

/// The options that `against` and `bisect` share.
void add_given_benchmarks(CLI::App& command, run::GivenBuild& given);

}  // namespace benchgate::cli
