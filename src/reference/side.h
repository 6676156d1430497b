// One side of a comparison, built and ready to run.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "reference/tools/paths.h"
#include "spec/catalog.h"

namespace benchgate::reference {

struct Side {
  /// The real path of its slot. Empty for a build directory that the user made.
  Path slot_folder;
  /// The user's folder that the slot stands for.
  Path top;
  /// The real paths of its work tree's top, of the project's folder there, and of its build.
  Path tree;
  Path source;
  Path build;
  /// The folder of its spec files. Empty if it declares no benchmarks.
  Path specs;
  /// From the user's folders to its own.
  PathMap paths;
  /// Where the tests of one run keep its ports and the traces of its set-ups.
  Path scratch;
  /// Its declarations, adapted to its own files and ports. Set by `load`.
  std::optional<spec::Catalog> project;
  /// The grafted programs, by the path at which each is put while its benchmark runs.
  std::map<Path, Path> grafted_programs;

  void load(Path its_scratch);
  /// Keeps commands to its own files, and gives their rows the names that the user knows.
  [[nodiscard]] spec::Adaptation adaptation() const;

  /// Whether it has a namesake of this benchmark or suite.
  [[nodiscard]] bool declares(const spec::SpecHeader& declared) const;
  /// The text with the user's paths in place of its own.
  [[nodiscard]] std::string as_users(const std::string& text) const;
  /// From the paths of the `other` side, or the user's, to its own.
  [[nodiscard]] PathMap paths_from(const Side& other) const;
  /// A file that Benchgate keeps in the slot for itself.
  [[nodiscard]] Path private_file(const std::string& name) const {
    return slot_folder / ".benchgate" / name;
  }
  /// The list of the files that the SETUP of a suite or a benchmark used.
  [[nodiscard]] Path set_up_trace(const std::string& id) const { return scratch / (id + ".used"); }

  [[nodiscard]] std::vector<spec::Record> records() const;
  static Side from_records(const spec::Layer& layer);
};

}  // namespace benchgate::reference
