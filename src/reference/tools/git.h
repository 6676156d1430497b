// What Benchgate asks of git: tracked files, commits and their messages, and the range of a
// bisection. Nothing here changes the user's work tree, index or refs.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "model/bisection.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {

/// For a Command's environment. It unsets GIT_DIR and its like, which git gives to its hooks and
/// which would lead any git below them to the user's repository.
std::vector<std::string> without_git_variables();

/// The output of git in `folder`, less a last line end. Its failure is an Error.
std::string git(const std::string& folder, std::vector<std::string> arguments,
                const std::vector<std::string>& environment = {}, const std::string& input = "");
/// The entries that it prints when the arguments have -z.
std::vector<std::string> git_list(const std::string& folder, std::vector<std::string> arguments,
                                  const std::vector<std::string>& environment = {});

/// The files that git tracks in a work tree and its submodules. It asks git when first needed.
class TrackedFiles {
 public:
  explicit TrackedFiles(Path root) : root_(std::move(root)) {}
  /// A folder counts when a file in it does.
  bool has(const Path& path);

 private:
  Path root_;
  std::optional<Paths> paths_;
};

/// The commit that `ref` names in the repository around `folder`; absent if there is none, or no
/// repository, or no git.
std::optional<std::string> find_commit(const std::string& folder, const std::string& ref);

/// An Error with the cure, if there is a repository around the folder that git can't open.
void require_usable_git(const std::string& folder);

struct ReferenceCommit {
  std::string hash;
  /// For reports: "main (0123456789)", or "the merge base with main (0123456789)".
  std::string label;
};

/// The commit that BENCHGATE_AGAINST=`ref` means. A branch that has moved on means its merge base
/// with HEAD, since its later commits are not the author's. Absence is an Error with the cure.
ReferenceCommit require_commit(const std::string& folder, const std::string& ref);

/// A ref for where this work began: the merge base with the default branch, or HEAD's parent if
/// that is HEAD and the tree is clean. Absent outside a repository, and in a clone that lacks it.
std::optional<std::string> natural_base(const std::string& folder);

/// Whether the file is in the index, or in any commit of HEAD's history.
bool was_ever_tracked(const std::string& folder, const std::string& file);

struct WorkTree {
  /// Empty outside a repository, and before its first commit.
  std::string commit;
  /// A tracked file differs from that commit.
  bool dirty = false;
  /// Why git would not tell, although there is a repository.
  std::vector<std::string> notes;
};

WorkTree work_tree_around(const std::string& folder);

/// The top of the work tree around `folder`, spelt as `folder` spells it if it can be.
std::string repository_root(const std::string& folder);

/// The files of `commit` that the work tree at `root` lacks, each with its new name if git takes it
/// for renamed. Names start at `root`.
std::map<Path, Path> files_gone_since(const Path& root, const std::string& commit);

/// The messages of the commits that HEAD has and `commit` lacks, but for reverted ones.
std::string messages_since(const std::string& folder, const std::string& commit);

/// An Error if the repository around `folder` has none of that name.
Commit commit_named(const std::string& folder, const std::string& ref);

class CommitRange {
 public:
  CommitRange(std::string folder, const std::string& good, std::string bad);

  void mark_good(const std::string& hash) { good_.push_back(hash); }
  void mark_bad(std::string hash) { bad_ = std::move(hash); }
  void pass_over(const std::string& hash) { passed_over_.insert(hash); }

  /// The commit that best halves the range, and is not passed over. Empty when there is none.
  [[nodiscard]] std::string next() const;
  /// Those that may be the first bad one, the newest first.
  [[nodiscard]] std::vector<std::string> suspects() const { return listed("--topo-order"); }

 private:
  [[nodiscard]] std::vector<std::string> listed(const std::string& order) const;

  std::string folder_;
  std::vector<std::string> good_;
  std::string bad_;
  std::set<std::string> passed_over_;
};

}  // namespace benchgate::reference
