// Loads what the CMake module declared, with the environment's settings on top.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/spec.h"

namespace benchgate::store {

struct SpecHeader : Declaration {
  /// "project", "suite", "benchmark" or "guard"
  std::string kind;
};

/// Reads no setting, so it works even when one of them is bad.
SpecHeader load_header(const std::string& specs, const std::string& id);

/// An Error if a BENCHGATE_ variable that stands for a keyword has a bad value.
void check_environment();

Project load_project(const std::string& specs);
/// The project of a build directory, preferably in this configuration; absent if it has none.
std::optional<Project> find_project(const std::string& build, const std::string& config);

SuiteSpec load_suite(const Project& project, const std::string& name);
BenchmarkSpec load_benchmark(const Project& project, const std::string& id);
GuardSpec load_guard(const Project& project, const std::string& id);
/// The suite's benchmarks in the order of their declaration; none for an unknown suite.
std::vector<IndexEntry> load_index(const Project& project, const std::string& suite);

/// The cases that DISCOVER found at build time.
std::vector<std::string> load_cases(const Project& project, const std::string& id);
void save_cases(const Project& project, const std::string& id,
                const std::vector<std::string>& cases);

}  // namespace benchgate::store
