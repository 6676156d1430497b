// The targets of a slot, as CMake's File API tells them, and what the compiler read for each.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reference/tools/paths.h"

namespace benchgate::reference {

class CodeModel {
 public:
  struct Target {
    /// As CMake spells it, such as EXECUTABLE.
    std::string type;
    /// Empty if it makes none.
    Path file;
    /// The real paths of its sources that no step of the build generates.
    Paths sources;
    /// Its compiler's options and definitions.
    std::string flags;
    Path object_folder;
    /// Where its compiler runs.
    Path working_folder;
    /// Its place in an IDE's tree.
    std::string group;
    std::vector<std::string> dependencies;

    /// The sources and headers that went into it when it was last built, with no symbolic link
    /// resolved.
    [[nodiscard]] Paths compiled() const;
  };

  /// Makes the next configure in this folder write what is read here.
  static void ask(const Path& build);

  CodeModel() = default;
  /// The model of the configuration `config`, or else of the only one. Empty if CMake has written
  /// no reply.
  CodeModel(const Path& build, const std::string& config);

  /// By name. Imported and interface libraries are not among them.
  std::map<std::string, Target> targets;

  /// The target and all that must be built before it, by name.
  [[nodiscard]] std::map<std::string, const Target*> closure_of(const std::string& name) const;
};

}  // namespace benchgate::reference
