// Checks out a commit, or a snapshot of the work tree, into a slot.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reference/slots/user_build.h"

namespace benchgate::reference {

/// A commit, or a snapshot of the work tree.
struct Revision {
  std::string commit;
  /// For a snapshot, the trees that stand in for those of the commit and its submodules, by the
  /// user's folder.
  std::map<Path, std::string> trees;
};

struct Exported {
  Revision revision;
  /// The files and submodules, by their paths in the destination.
  Paths files;
  /// Equal for two versions whose files are.
  std::string content;
  /// One for each submodule that had to stay empty.
  std::vector<std::string> notes;
};

/// Makes `destination` a repository at the version, with its submodules. It borrows the objects of
/// the user's repository, which gains nothing. Files that are the same as in the last export keep
/// their times.
///
/// With no `revision` it is at HEAD, and holds a snapshot of the work tree: the tracked files as
/// they are now, and the new ones that git doesn't ignore, that no build made, and that are not
/// `left_out`.
Exported export_version(const UserBuild& user, const std::optional<Revision>& revision,
                        const Path& destination, const Paths& left_out);

}  // namespace benchgate::reference
