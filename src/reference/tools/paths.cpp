#include "reference/tools/paths.h"

#include <algorithm>

#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "os/system.h"

namespace benchgate::reference {
namespace {

/// What may stand between a path and its neighbours. A path may also hold any of them.
constexpr const char* path_breaks = " \t\n:;,=\"'`()<>|&@";

/// A path starts a word, or follows a flag such as -L, or another slash as in "suite//usr/bin/x".
bool starts_path(const std::string& text, std::size_t slash) {
  if (slash == 0 || text[slash - 1] == '/') return true;
  const std::size_t word = text.find_last_of(path_breaks, slash) + 1;
  return word == slash || (text[word] == '-' && text.find('/', word) == slash);
}

bool starts_in(const std::string& path, const std::string& folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

bool is_no_part_of_project(const Path& path) {
  const std::string name = path.filename();
  return name == ".git" || name == "__pycache__" || os::exists(path / "CMakeCache.txt");
}

void add_places(const Path& one, const Path& other, std::vector<Twins>& places) {
  if (is_no_part_of_project(one) || !(os::exists(one) || os::exists(other))) return;
  if (!os::is_folder(one) || !os::is_folder(other)) {
    if (!have_same_bytes(one, other)) places.push_back({one, other});
    return;
  }
  std::set<std::string> names;
  for (const Path& folder : {one, other}) {
    for (std::string& name : os::list_folder(folder)) names.insert(std::move(name));
  }
  for (const std::string& name : names) {
    // A link to a folder may lead back to one above it.
    if (!os::is_folder(one / name) || !os::is_kind(one / name, os::FileStatus::Kind::link)) {
      add_places(one / name, other / name, places);
    }
  }
}

}  // namespace

bool lies_in(const Path& path, const Path& folder) {
  return folder == "/" ? path.is_absolute() : !folder.empty() && starts_in(path, folder);
}

bool lies_in_any(const Path& path, const Paths& folders) {
  return std::ranges::any_of(folders, [&](const Path& folder) { return lies_in(path, folder); });
}

bool any_lies_in(const Paths& paths, const Path& folder) {
  const auto next = paths.lower_bound(folder);
  return next != paths.end() && lies_in(*next, folder);
}

Path common_folder(Path first, const Path& second) {
  while (first.has_relative_path() && !lies_in(second, first)) first = first.parent_path();
  return first;
}

Path real(const Path& path) {
  const Path resolved = os::real_path(path);
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

Path rebased(const Path& path, const Path& from, const Path& to) {
  return path == from ? to : to / path.lexically_relative(from);
}

std::string names_from(const Path& root, const Paths& paths) {
  std::vector<std::string> names;
  Path last;
  for (const Path& path : paths) {
    if (lies_in(path, last)) continue;
    last = path;
    const bool is_near = lies_in(path, root.parent_path());
    names.push_back(is_near ? path.lexically_relative(root) : path);
  }
  return first_few(names);
}

bool always(const Path& /*path*/, const Path& /*twin*/) { return true; }

bool where_twin_exists(const Path& /*path*/, const Path& twin) { return os::exists(twin); }

PathMap::PathMap(std::vector<Twins> folders) : folders_(std::move(folders)) {
  for (const Twins& twins : folders_)
    real_.push_back(twins.from == "/" ? Path() : real(twins.from));
}

PathMap PathMap::reversed() const {
  std::vector<Twins> folders = folders_;
  for (Twins& twins : folders) std::swap(twins.from, twins.to);
  return PathMap(std::move(folders));
}

std::optional<Path> PathMap::twin_of(const Path& whole) const {
  const std::string& path = whole.native();
  if (!path.starts_with('/')) return std::nullopt;
  std::optional<Path> twin;
  std::string reached;
  std::size_t folder = real_.size();
  for (std::size_t start = 1, end = 0; start < path.size(); start = end + 1) {
    end = std::min(path.find('/', start), path.size());
    const std::string name = path.substr(start, end - start);
    if (name.empty() || name == ".") continue;
    if (name == "..") {
      reached.erase(std::min(reached.rfind('/'), reached.size()));
      twin.reset();
      folder = real_.size();
    } else if (os::is_kind(reached.append("/").append(name), os::FileStatus::Kind::link) &&
               os::exists(reached)) {
      reached = os::real_path(reached);
    }
    std::size_t inner = real_.size();
    for (std::size_t i = 0; i < real_.size(); ++i) {
      if (!starts_in(reached, real_[i])) continue;
      if (inner == real_.size() || real_[i].size() > real_[inner].size()) inner = i;
    }
    if (inner == real_.size() || inner == folder) continue;
    folder = inner;
    twin = folders_[folder].to.native() + reached.substr(real_[folder].size()) + path.substr(end);
  }
  return twin;
}

/// Nothing marks a path's end, so this takes the longest that exists on either side.
std::optional<Twins> PathMap::path_at(const std::string& text, std::size_t start) const {
  std::optional<Twins> found;
  for (std::size_t end = start; end < text.size();) {
    end = std::min(text.find_first_of(path_breaks, end + 1), text.size());
    const std::string path = text.substr(start, end - start);
    const auto twin = twin_of(path);
    const std::string folder = os::parent_folder(path);
    const bool in_folder = os::exists(folder) || (twin && os::exists(os::parent_folder(*twin)));
    if (twin && (!found || os::exists(path) || os::exists(*twin) ||
                 (in_folder && folder != os::parent_folder(found->from)))) {
      found = {path, *twin};
    }
    if (!in_folder) break;
  }
  return found;
}

std::string PathMap::moved(const std::string& text, const MoveRule& rule) const {
  if (folders_.empty()) return text;
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find('/', at)) != std::string::npos;) {
    const auto found = starts_path(text, at) ? path_at(text, at) : std::nullopt;
    if (found && rule(found->from, found->to)) {
      result.append(text, done, at - done).append(found->to.native());
      done = at + found->from.native().size();
    }
    at += found ? found->from.native().size() : 1;
  }
  return result.append(text, done);
}

bool PathMap::mean_the_same(const std::string& text, const std::string& other) const {
  return text == other || moved(text, always) == moved(other, always);
}

std::vector<Twins> PathMap::paths_in(const std::string& text) const {
  std::vector<Twins> found;
  static_cast<void>(moved(text, [&](const Path& path, const Path& twin) {
    found.push_back({path, twin});
    return false;
  }));
  return found;
}

std::vector<std::string> PathMap::moved_environment(const MoveRule& rule) const {
  std::vector<std::string> entries;
  for (const std::string& name : os::environment_names()) {
    // These tell how the run was started, and name nothing that a program uses.
    if (name == "PWD" || name == "OLDPWD" || name == "_" || name.starts_with("BENCHGATE_"))
      continue;
    const std::string entry = name + '=' + os::environment(name.c_str()).value_or("");
    if (std::string own = moved(entry, rule); own != entry) entries.push_back(std::move(own));
  }
  return entries;
}

std::string content_hash(const Path& file) {
  if (!os::is_regular_file(file) || !os::is_readable(file)) return "";
  // Piece by piece, since a corpus may not fit in memory.
  std::string hashes;
  const std::hash<std::string_view> hash;
  os::stream_file(file,
                  [&](std::string_view piece) { hashes += std::to_string(hash(piece)) + ' '; });
  return std::to_string(hash(hashes));
}

bool have_same_bytes(const Path& first, const Path& second) {
  if (!os::is_regular_file(first) || !os::is_regular_file(second)) return false;
  const auto size_of = [](const Path& path) {
    return os::status_of(real(path)).value_or(os::FileStatus()).size;
  };
  return os::same_file(first, second) ||
         (size_of(first) == size_of(second) && content_hash(first) == content_hash(second));
}

std::vector<Twins> differing_places(const Path& first, const Path& second) {
  std::vector<Twins> places;
  if (!os::same_file(first, second)) add_places(first, second, places);
  return places;
}

void mirror_tree(const Path& original, const Path& path) {
  using Kind = os::FileStatus::Kind;
  if (!os::is_readable(original)) return os::remove_all(path);
  if (os::is_kind(original, Kind::file)) os::mirror_file(original, path);
  if (os::is_kind(original, Kind::link)) return os::make_link(os::real_path(original), path);
  if (!os::is_folder(original) || is_no_part_of_project(original)) return;
  if (!os::status_of(path)) os::make_folders(path);
  for (const std::string& name : os::list_folder(original)) {
    if (name != ".git") mirror_tree(original / name, path / name);
  }
}

}  // namespace benchgate::reference
