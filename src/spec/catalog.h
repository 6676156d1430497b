// What the CMake module declared in one build directory, with the environment's settings on top.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/spec.h"
#include "spec/records.h"

namespace benchgate::spec {

struct SpecHeader : Declaration {
  /// "project", "suite", "benchmark" or "guard"
  std::string kind;
};

/// Changes that a catalog makes to all that it loads, so that a side uses only the files of its own
/// build.
struct Adaptation {
  /// Gets every command that is not empty.
  std::function<void(Command&)> command;
  /// Gets the name of each row that a program reports.
  std::function<std::string(const std::string&)> row;
  /// Gets each record of a declaration, as it is read.
  std::function<void(Record&)> record;
  /// Gives what `{port}` stands for in a suite.
  std::function<std::string(const std::string&)> port;
};

/// A project and its declarations. Each file is read once, when it is first asked for.
class Catalog : public Project {
 public:
  /// `folder` holds the spec files.
  explicit Catalog(const std::string& folder, Adaptation adaptation = {});
  /// The catalog of a build directory, in the configuration `config` if it has several. Absent if
  /// the build declares no benchmarks.
  static std::optional<Catalog> of_build(const std::string& build, const std::string& config,
                                         Adaptation adaptation = {});

  /// Reads no setting, so it works even when one of them is bad.
  [[nodiscard]] SpecHeader header(const std::string& id) const;
  [[nodiscard]] const SuiteSpec& suite_spec(const std::string& name) const;
  [[nodiscard]] const BenchmarkSpec& benchmark(const std::string& id) const;
  [[nodiscard]] const GuardSpec& guard(const std::string& id) const;
  /// The suite's benchmarks in the order of their declaration; none for an unknown suite.
  [[nodiscard]] const std::vector<IndexEntry>& index(const std::string& name) const;
  /// The cases that DISCOVER found at build time.
  [[nodiscard]] const std::vector<std::string>& cases(const std::string& id) const;

  [[nodiscard]] std::vector<Target> targets() const;
  /// A declaration as it was written: the call's own layer, then one for each METRIC.
  [[nodiscard]] const std::vector<Layer>& layers(const std::string& id) const;
  [[nodiscard]] const Layer& suite_layer(const std::string& name) const {
    return layers(name + ".suite")[0];
  }

  void save_cases(const std::string& id, const std::vector<std::string>& names) const;
  /// Those of every suite, guard and benchmark.
  [[nodiscard]] std::vector<std::string> all_ids() const;

 private:
  template <typename Value>
  using ByName = std::map<std::string, Value>;

  Command adapted(Command command) const;
  Source adapted(Source source) const;

  Adaptation adaptation_;
  mutable ByName<std::vector<Layer>> layers_;
  mutable ByName<SuiteSpec> suite_specs_;
  mutable ByName<BenchmarkSpec> benchmarks_;
  mutable ByName<GuardSpec> guards_;
  mutable ByName<std::vector<IndexEntry>> indexes_;
  mutable ByName<std::vector<std::string>> cases_;
};

/// An Error if a BENCHGATE_ variable that stands for a keyword has a bad value.
void check_environment();

/// Finds the line at which the user made a declaration. No CMake variable holds it, but the
/// backtrace that CMake writes for each test does.

class Locator {
 public:
  /// The line is 0 where the backtrace can't be found.
  Location locate(const Declaration& declaration);

 private:
  /// By binary directory, then by the id of the spec.
  std::map<std::string, std::map<std::string, Location>> found_;
};

}  // namespace benchgate::spec
