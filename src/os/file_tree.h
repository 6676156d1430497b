// What it takes to mirror one folder in another.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace benchgate::os {

struct FileStatus {
  enum class Kind { file, folder, link, other };

  Kind kind = Kind::other;
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;

  bool operator==(const FileStatus&) const = default;
};

/// That of a link itself, not of its target. Absent when nothing is there.
std::optional<FileStatus> status_of(const std::string& path);

bool is_kind(const std::string& path, FileStatus::Kind kind);
bool is_readable(const std::string& path);

void set_modified(const std::string& path, std::int64_t modified_ns);

/// Whether it is an executable, a library or an object file.
bool holds_machine_code(const std::string& path);

// These make the folders above `path`, and replace what is there.
/// A copy with the original's time, which shares its blocks where the file system can. False, and
/// no file, if it would take over a quarter of the free space.
bool mirror_file(const std::string& original, const std::string& path);
void move_file(const std::string& original, const std::string& path);
void make_link(const std::string& target, const std::string& path);

}  // namespace benchgate::os
