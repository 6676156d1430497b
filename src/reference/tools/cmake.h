// What Benchgate asks of CMake: a build's cache, and the calls that configure and build.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/spec.h"
#include "os/process.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {

struct CacheEntry {
  std::string type;
  std::string value;

  /// Whether a user can set it.
  [[nodiscard]] bool is_option() const { return type != "INTERNAL" && type != "STATIC"; }
};

using Cache = std::map<std::string, CacheEntry>;

/// Empty when there is none.
Cache read_cache(const Path& build);

/// Empty when it has no such entry.
std::string value_in(const Cache& cache, const std::string& name);

bool uses_ninja(const Cache& cache);

/// The entries that were set with -D, each with the value that was last typed.
std::map<std::string, std::string> typed_options(const Cache& cache);

/// The values that the -D options among CMake's arguments give, by name.
std::map<std::string, std::string> options_among(const std::vector<std::string>& arguments);

/// The absolute folder that the entry names, if its name says that CMake writes there.
std::optional<Path> output_folder(const std::string& name, const CacheEntry& entry);

/// The module's target for all that benchmarks name.
inline constexpr const char* programs_target = "benchgate-programs";
/// The module's target for all that CTest needs to compare two slots.
inline constexpr const char* tests_target = "benchgate-tests";

inline constexpr const char* own_outputs_advice =
    "each side needs its own output folders: base them on CMAKE_BINARY_DIR, or set them with -D";

/// The project's CMake, kept to the CPUs that this process may use and away from the user's git.
Command cmake_command(const Project& project, std::vector<std::string> arguments,
                      std::vector<std::string> environment = {});

/// Any text as one argument of a command in a CMake script.
std::string cmake_word(const std::string& text);

/// The items of a CMake list.
std::vector<std::string> items_of(const std::string& list);

/// One call of CMake. The constructor runs it to its end.
struct Step {
  /// `watched` is the command through a tracer, if it is to have one.
  Step(const Command& command, const Command& watched, Path its_log);

  [[nodiscard]] bool succeeded() const { return outcome.succeeded(); }
  /// For a verdict, which has room for a few lines. Empty if it succeeded.
  [[nodiscard]] std::string first_error() const;
  /// Its failure is an Error that starts with `failure` and ends with `advice`.
  void require(const std::string& failure, const std::string& advice = "") const;

  Command shown;
  Path log;
  os::Outcome outcome;
};

}  // namespace benchgate::reference
