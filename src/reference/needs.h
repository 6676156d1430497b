// What it takes to run one of the candidate's benchmarks in another commit.
#pragma once

#include <map>
#include <set>
#include <string>

#include "reference/slots/user_build.h"
#include "spec/catalog.h"

namespace benchgate::reference {

/// The paths that declarations name. Any word may be a path, so many of these don't exist.
struct NamedPaths {
  /// What may be read.
  Paths data;
  /// The part of `data` that Benchgate itself gives to a program.
  Paths fed;
  /// Programs and the folders of a PATH, which may need the files around them.
  Paths programs;
  /// The files of CMake targets.
  Paths targets;
  /// The real paths of what the user supplies from outside the project, by an option or a variable.
  Paths supplied;

  void add_declared(const spec::Catalog& project);
  /// Like `add_declared`, for one declaration.
  void add_spec(const spec::Catalog& project, const std::string& id);
  /// Adds the paths in BENCHGATE_ENV, in inherited variables and in the options that the user
  /// typed.
  void add_settings(const UserBuild& user);
};

struct Needs {
  NamedPaths named;
  /// Those of the named paths that a program is given to work on, and that can't be its code.
  Paths inputs;
  /// By name.
  std::map<std::string, Target> targets;
  /// The names of the targets whose sources are the benchmark's own files: one that SOURCES
  /// declared, or a harness's program.
  std::set<std::string> own_programs;
  /// The real paths of WORKLOAD.
  Paths workload;
};

class NeedsFinder {
 public:
  /// The project must outlive this.
  explicit NeedsFinder(const spec::Catalog& project);

  /// The needs of a benchmark or a suite, including those of its suite, its DEPENDS and the parts
  /// of its SUM.
  [[nodiscard]] Needs of(const std::string& id) const;

 private:
  void add(const std::string& id, std::set<std::string>& seen, Needs& needs) const;

  const spec::Catalog& project_;
  /// Under both their names and their files.
  std::map<std::string, Target> targets_;
};

/// Whether the declaration has a WORKLOAD, itself or through its suite or the parts of its SUM.
bool has_workload(const spec::Catalog& project, const std::string& id);

}  // namespace benchgate::reference
