// The build that `benchgate against` and `bisect` work in: the user's, or one of Benchgate's own.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "measure/executor.h"
#include "spec/catalog.h"

namespace benchgate::run {

/// What the command line says about the project. Any of it may be empty.
struct GivenBuild {
  std::string source;
  std::string build;
  std::string config = "RelWithDebInfo";
  std::vector<std::string> cmake_arguments;
  /// --run: each is a line of words.
  std::vector<std::string> commands;
  /// --benchmarks
  std::string benchmarks_file;

  [[nodiscard]] bool adds_benchmarks() const {
    return !commands.empty() || !benchmarks_file.empty();
  }
  /// A pattern for the tests to run when the user has chosen none.
  [[nodiscard]] std::string default_tests() const;
  /// The project's folder. A folder that holds none is an Error.
  [[nodiscard]] std::string find_source() const;

  /// Configures that folder's build if need be, and builds the `target`. Benchmarks are never added
  /// to the user's build: they go into a separate one with the same options.
  [[nodiscard]] spec::Catalog provide(const std::filesystem::path& project,
                                      const std::string& target, measure::Timekeeper& time) const;
};

}  // namespace benchgate::run
