// What the CMake module declared.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/source.h"

namespace benchgate {

/// What every declaration has: its name, and the CMake file that makes it. The line is looked up
/// only when a report needs it.
struct Declaration {
  /// The name of its spec file.
  std::string id;
  std::string suite;
  std::string name;
  std::string list_file;
  std::string binary_dir;
};

struct SuiteSpec : Declaration {
  std::string baseline;
  std::string compiler;
  std::vector<std::string> required_rows;
  Command setup;
  Command teardown;
  bool has_baseline = true;
};

struct BenchmarkSpec : Declaration {
  std::vector<Source> sources;
  std::vector<std::string> depends;
  Command setup;
  Command teardown;
  bool optional = false;
  /// How many figures it declares. The suite's false-red rate is divided in proportion to this.
  long weight = 1;
};

/// SIZES and GROWTH.
struct GrowthSpec {
  /// Its command holds `{n}`, for the size. It has no measure unless the guard names one.
  Source source;
  /// Ascending.
  std::vector<long> sizes;
  Growth allowed = Growth::n;
};

struct GuardSpec : Declaration {
  /// What a guard with a COMMAND or a SCAN_FILE runs. Without a count rule it only has to succeed.
  std::optional<Source> probe;
  std::string figure;
  std::string faster;
  std::string than;
  double factor = 1;
  std::optional<Quantity> at_least;
  std::optional<Quantity> at_most;
  std::vector<std::string> benchmarks;
  std::optional<Milliseconds> max_time;
  std::string message;
  bool optional = false;
  std::optional<GrowthSpec> growth;
};

struct Project {
  struct Suite {
    std::string name;
    long weight = 1;
    std::vector<std::string> guard_ids;
  };

  /// The folder of its spec files.
  std::string specs;
  std::string source_dir;
  std::string binary_dir;
  std::string config;
  std::string cmake;
  std::string ctest;
  /// The folder of the CMake module's scripts.
  std::string module;
  std::vector<Suite> suites;

  /// Null when there is none of that name.
  [[nodiscard]] const Suite* suite(std::string_view name) const {
    for (const Suite& each : suites) {
      if (each.name == name) return &each;
    }
    return nullptr;
  }
};

/// One of the project's own targets that a declaration names.
struct Target {
  std::string name;
  /// As CMake spells it, such as EXECUTABLE.
  std::string type;
  /// Empty if it has none.
  std::string file;
};

/// A line of a suite's list of benchmarks.
struct IndexEntry {
  std::string name;
  std::string id;
  /// It has DEPENDS or SUM.
  bool linked = false;
};

}  // namespace benchgate
