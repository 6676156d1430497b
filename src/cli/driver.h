// The bench targets and `benchgate against` drive CTest. The tests send their progress and results
// to this driver, which prints them once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/output.h"
#include "measure/executor.h"
#include "spec/catalog.h"

namespace benchgate::cli {

struct Drive {
  /// A pattern for the names of tests. Empty for all.
  std::string tests;
  std::vector<std::string> environment;
  bool json = false;
  /// For a build tool's output, in which IDEs look for file and line.
  bool with_links = false;
};

/// Runs the benchmarks, prints their results, and gives the exit status.
int drive_ctest(const spec::Catalog& project, const Drive& drive, ProgressLine& progress);

/// The channel by which a test reports to the driver.
class DriverLink {
 public:
  /// Absent under a plain CTest.
  static std::optional<DriverLink> of_this_run();

  /// Has the driver show the test's progress.
  void follow(measure::Timekeeper& time) const;
  /// Sends figures for the driver to print if the run is interrupted. A later figure replaces its
  /// namesake.
  void share(const std::string& suite, std::vector<Figure> figures) const;
  void hand_over(const Results& whole_run) const;

 private:
  explicit DriverLink(std::string file) : file_(std::move(file)) {}

  std::string file_;
};

}  // namespace benchgate::cli
