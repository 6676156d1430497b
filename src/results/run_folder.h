// Where the tests of one `ctest` invocation leave their results for each other and for the report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/results.h"
#include "spec/catalog.h"

namespace benchgate::results {

/// Set by a command that drives CTest (cli/driver.h), to the file for a copy of the run's results.
inline constexpr const char* driver_variable = "BENCHGATE_RESULTS_COPY";

class RunFolder {
 public:
  explicit RunFolder(std::string path) : path_(std::move(path)) {}

  /// The folder of this invocation. The first test to get here removes the last run's reports.
  static RunFolder current(const spec::Catalog& project);
  /// An empty folder for work that is no invocation of CTest's.
  static RunFolder fresh(const std::string& path);
  /// The mark of the process whose life is the run's: CTest, or else this one.
  static std::string owner();
  /// The folder of the invocation that began last, with its project.
  static std::optional<std::pair<RunFolder, spec::Catalog>> latest(const std::string& build_folder);

  [[nodiscard]] std::string file(const std::string& name) const { return path_ + '/' + name; }

  void store(const std::string& key, const Results& results) const;
  [[nodiscard]] std::optional<Results> load(const std::string& key) const;
  [[nodiscard]] bool has(const std::string& key) const;
  /// Whether the benchmark has discovered cases, and each has stored its results.
  [[nodiscard]] bool has_every_case(const std::string& id,
                                    const std::vector<std::string>& cases) const;
  /// Sorted.
  [[nodiscard]] std::vector<std::string> keys() const;

  void forget(const std::string& key) const;
  void copy_results_to(const RunFolder& other) const;

  /// Stores the report's results, and lets a later run clear this one away.
  void store_final(const Results& results) const;

 private:
  std::string path_;
};

std::string reports_folder(const spec::Catalog& project);

/// Removes an earlier run's reports from the folder, and nothing else, so that a run which can't
/// write its own leaves none that could be taken for them. Any that is among `inputs` stays.
void remove_reports(const std::string& folder, const std::vector<std::string>& inputs = {});

/// The name of a suite's table in that folder.
std::string table_file(const std::string& suite);

/// The key of a benchmark's results, or of those of one discovered case. It starts with the id.
std::string benchmark_key(const std::string& id, const std::string& case_name = "");
inline std::string setup_key(const std::string& suite) { return suite + ".setup"; }
inline std::string teardown_key(const std::string& suite) { return suite + ".teardown"; }
inline std::string skip_key(const std::string& suite) { return suite + ".skipped"; }
inline constexpr const char* reference_key = "reference";
inline constexpr const char* final_key = "final";

}  // namespace benchgate::results
