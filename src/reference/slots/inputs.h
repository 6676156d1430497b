// What each slot gets beside its tree: the inputs that benchmarks name and git doesn't track, and
// the folders beside the work tree.
#pragma once

#include "reference/needs.h"
#include "reference/side.h"
#include "reference/slots/user_build.h"

namespace benchgate::reference {

/// Paths in the user's work tree.
struct Inputs {
  Inputs() = default;
  /// The inputs at or in the `named` paths.
  Inputs(const UserBuild& user, const NamedPaths& named);

  /// Files, links and empty folders. A slot gets copies, so that what it writes stays its own, and
  /// a program that doesn't follow links finds what it would in the work tree.
  Paths data;
  /// Programs and libraries. They may be the project's code, so a slot gets them only after it has
  /// built its own.
  Paths machine_code;
  /// Installed packages. They stay where they are, since they need the files around them, and a
  /// slot gets a link.
  Paths packages;
  /// The untracked folders that hold a package. They are no part of any version.
  Paths package_folders;
  /// The real paths outside the work tree that named paths inside it lead to.
  Paths outside;
};

Path place_of_input(const Path& input, const Side& slot);

/// These give the slot the inputs of which it has no version of its own. `share_data` returns those
/// for which there is no room.
Paths share_data(const Inputs& inputs, const UserBuild& user, const Side& slot);
void share_machine_code(const Inputs& inputs, const UserBuild& user, const Side& slot);

/// Whether the file is a copy of the input as that is now.
bool is_current_copy(const Path& file, const Path& input);

/// Gives a path such as ../common the meaning in the slot that it has for the user, by links.
void link_neighbours(const UserBuild& user, const Side& slot);
bool is_neighbour(const Path& path, const Side& slot);

}  // namespace benchgate::reference
