// Paths: how they nest, how one side's map to the other's, and comparing and copying the files
// there.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace benchgate::reference {

using Path = std::filesystem::path;
using Paths = std::set<Path>;

/// Whether `path` is `folder` or lies in it, by their spelling alone. Nothing lies in an empty
/// path.
bool lies_in(const Path& path, const Path& folder);
bool lies_in_any(const Path& path, const Paths& folders);
/// Whether any of the paths is `folder` or lies in it.
bool any_lies_in(const Paths& paths, const Path& folder);
/// The innermost folder that holds both.
Path common_folder(Path first, const Path& second);
Path real(const Path& path);
/// The path that stands to `to` as `path` stands to `from`.
Path rebased(const Path& path, const Path& from, const Path& to);
/// For a message: the outermost of the paths, from `root` on.
std::string names_from(const Path& root, const Paths& paths);

/// A folder, and its twin on the other side.
struct Twins {
  Path from;
  Path to;
};

/// Whether to put `twin` in the place of `path`.
using MoveRule = std::function<bool(const Path& path, const Path& twin)>;
bool always(const Path& path, const Path& twin);
bool where_twin_exists(const Path& path, const Path& twin);

class PathMap {
 public:
  /// Of several folders that hold a path the innermost counts, and of equal ones the first.
  explicit PathMap(std::vector<Twins> folders);
  PathMap() = default;
  /// Finds every absolute path, and moves none.
  static PathMap everywhere() { return PathMap({Twins{"/", ""}}); }

  [[nodiscard]] const std::vector<Twins>& folders() const { return folders_; }
  [[nodiscard]] PathMap reversed() const;

  /// Links that lead to a folder are followed. Those inside it are not, since each side has its
  /// own.
  [[nodiscard]] std::optional<Path> twin_of(const Path& path) const;

  /// Moves the absolute paths in any text: a list, compiler flags, a shell's line.
  [[nodiscard]] std::string moved(const std::string& text, const MoveRule& rule) const;

  /// Whether two texts differ at most in the way to their paths, as a/../b does from b.
  [[nodiscard]] bool mean_the_same(const std::string& text, const std::string& other) const;

  /// The paths in the text that have twins.
  [[nodiscard]] std::vector<Twins> paths_in(const std::string& text) const;

  /// NAME=value for each inherited variable in which the rule moves a path.
  [[nodiscard]] std::vector<std::string> moved_environment(const MoveRule& rule) const;

 private:
  [[nodiscard]] std::optional<Twins> path_at(const std::string& text, std::size_t start) const;

  std::vector<Twins> folders_;
  /// The real path of each `from`, without a last slash.
  std::vector<std::string> real_;
};

/// Empty for anything but a file that can be read.
std::string content_hash(const Path& file);

bool have_same_bytes(const Path& first, const Path& second);

/// Where two files or folders differ. A folder that only one has is one place.
/// Build directories and repositories don't count.
std::vector<Twins> differing_places(const Path& first, const Path& second);

/// Copies a file or a folder, without the build directories and repositories in it.
void mirror_tree(const Path& original, const Path& path);

}  // namespace benchgate::reference
