// The files and folders that a project's declarations and the environment name.
#pragma once

#include <string>

#include "reference/user_build.h"

namespace benchgate::reference {

/// Any word may be a path, so many of these don't exist.
struct NamedPaths {
  /// What may be read.
  Paths data;
  /// Those of them that Benchgate itself gives to a program.
  Paths fed;
  /// Programs and the folders of a PATH, which may need the files around them.
  Paths programs;
  /// The files of CMake targets.
  Paths targets;
  /// The real paths of what the user supplies from outside the project, by an option or a variable.
  Paths supplied;

  void add_declared(const spec::Catalog& project);
  /// The same for one declaration.
  void add_spec(const spec::Catalog& project, const std::string& id);
  /// Adds those in BENCHGATE_ENV, in inherited variables and in the options that the user typed.
  void add_settings(const UserBuild& user);
};

}  // namespace benchgate::reference
