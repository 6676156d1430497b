// The user's own work tree and build directory, which the slots are modelled on.
#pragma once

#include "reference/tools/build_commands.h"
#include "reference/tools/cmake.h"
#include "reference/tools/git.h"
#include "spec/catalog.h"

namespace benchgate::reference {

class UserBuild {
 public:
  /// Has the build tool configure the project again if that is due, and builds the programs too if
  /// they are `measured` as they are.
  static UserBuild up_to_date(const Project& project, bool measured);

  spec::Catalog project;
  Cache cache;
  BuildCommands commands;
  /// The top of the work tree as the project spells it. Without git, the project's folder.
  Path spelt_root;
  /// Real paths.
  Path root;
  Path build;
  /// Where the build directory stands, even if that is a link in the work tree.
  Path place_of_build;
  mutable TrackedFiles tracked;

  /// Whether the build makes this file, or one in this folder.
  [[nodiscard]] bool writes(const Path& path) const;
  /// Whether the real path belongs to this build or another, and so is no part of the project.
  [[nodiscard]] bool is_built(const Path& path) const;

 private:
  explicit UserBuild(const std::string& specs);
};

}  // namespace benchgate::reference
