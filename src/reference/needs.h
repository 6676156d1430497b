// What it takes to run one of the candidate's benchmarks in another commit.
#pragma once

#include <map>
#include <set>
#include <string>

#include "reference/named_paths.h"
#include "spec/catalog.h"

namespace benchgate::reference {

struct Needs {
  NamedPaths named;
  /// Those of the named paths that a program is given to work on, and that can't be its code.
  Paths inputs;
  /// By name.
  std::map<std::string, Target> targets;
  /// The names of those whose sources are the benchmark's own files: one that SOURCES declared, or
  /// a harness's program.
  std::set<std::string> own_programs;
  /// The real paths of WORKLOAD.
  Paths workload;
};

class NeedsFinder {
 public:
  /// The project must outlive this.
  explicit NeedsFinder(const spec::Catalog& project);

  /// Those of a benchmark or a suite, with its suite's and those of the steps and parts that it
  /// runs.
  [[nodiscard]] Needs of(const std::string& id) const;

 private:
  void add(const std::string& id, std::set<std::string>& seen, Needs& needs) const;

  const spec::Catalog& project_;
  /// Under both their names and their files.
  std::map<std::string, Target> targets_;
};

/// Whether it has a WORKLOAD, itself or through its suite or the parts of its SUM.
bool has_workload(const spec::Catalog& project, const std::string& id);

}  // namespace benchgate::reference
