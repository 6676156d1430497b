#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "model/error.h"
#include "os/back_end.h"
#include "os/file.h"
#include "os/file_tree.h"

namespace benchgate::os {
namespace {

void make_room_for(const std::string& path) {
  make_folders(parent_folder(path));
  remove_all(path);
}

}  // namespace

std::optional<FileStatus> status_of(const std::string& path) {
  using Kind = FileStatus::Kind;
  struct stat status {};
  if (::lstat(path.c_str(), &status) != 0) return std::nullopt;
  const mode_t mode = status.st_mode;
#ifdef __APPLE__
  const timespec& modified = status.st_mtimespec;
#else
  const timespec& modified = status.st_mtim;
#endif
  return FileStatus{S_ISREG(mode)   ? Kind::file
                    : S_ISDIR(mode) ? Kind::folder
                    : S_ISLNK(mode) ? Kind::link
                                    : Kind::other,
                    status.st_size, modified.tv_sec * 1'000'000'000 + modified.tv_nsec};
}

bool is_kind(const std::string& path, FileStatus::Kind kind) {
  const auto status = status_of(path);
  return status && status->kind == kind;
}

bool is_readable(const std::string& path) { return ::access(path.c_str(), R_OK) == 0; }

void set_modified(const std::string& path, std::int64_t modified_ns) {
  constexpr std::int64_t second = 1'000'000'000;
  const timespec times[2] = {{0, UTIME_OMIT}, {modified_ns / second, modified_ns % second}};
  if (::utimensat(AT_FDCWD, path.c_str(), times, 0) != 0 && errno != ENOENT) {
    fail_with_errno("change the time of", path);
  }
}

bool holds_machine_code(const std::string& path) {
  if (!is_regular_file(path)) return false;
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string start(8, '\0');
  if (!file || ::read(file.get(), start.data(), start.size()) <= 0) return false;
  // Java's classes start as Mach-O files for several processors do, but with a larger number next.
  const bool is_mach_o = start.starts_with("\xCF\xFA\xED\xFE") ||
                         (start.starts_with("\xCA\xFE\xBA\xBE") && start[7] >= 1 && start[7] < 8);
  return is_mach_o || start.starts_with("\177ELF") || start == "!<arch>\n";
}

bool mirror_file(const std::string& original, const std::string& path) {
  namespace fs = std::filesystem;
  make_room_for(path);
  try {
    if (clone_file(original, path)) {
      fs::permissions(path, fs::status(original).permissions());
    } else {
      fs::remove(path);
      if (fs::file_size(original) > fs::space(parent_folder(path)).available / 4) return false;
      fs::copy_file(original, path);
    }
    fs::last_write_time(path, fs::last_write_time(original));
    return true;
  } catch (const fs::filesystem_error& error) {
    fail("cannot copy {} to {}: {}", original, path, error.code().message());
  }
}

void move_file(const std::string& original, const std::string& path) {
  make_folders(parent_folder(path));
  if (::rename(original.c_str(), path.c_str()) != 0) fail_with_errno("move", original);
}

void make_link(const std::string& target, const std::string& path) {
  make_room_for(path);
  if (::symlink(target.c_str(), path.c_str()) != 0) fail_with_errno("make the link", path);
}

}  // namespace benchgate::os
