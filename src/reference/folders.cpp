#include "reference/folders.h"

#include <set>

#include "os/file.h"
#include "os/file_tree.h"

namespace benchgate::reference {
namespace {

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
