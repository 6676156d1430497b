#include "os/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "model/error.h"
#include "model/input_limits.h"
#include "model/text.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

namespace fs = std::filesystem;

Descriptor open_to_read(const std::string& path) {
  return Descriptor(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

bool read_chunks(const Descriptor& file, const ChunkSink& sink) {
  char buffer[1 << 16];
  while (true) {
    const ssize_t count = ::read(file.get(), buffer, sizeof buffer);
    if (count > 0) sink({buffer, static_cast<std::size_t>(count)});
    if (count == 0) return true;
    if (count < 0 && errno != EINTR) return false;
  }
}

void write_pieces(const Descriptor& file, const std::string& path,
                  const std::function<void(const ChunkSink&)>& write) {
  if (!file) fail_with_errno("write", path);
  write([&](std::string_view piece) {
    if (!file.write_all(piece)) fail_with_errno("write", path);
  });
}

void check_file_size(const std::string& path, std::size_t size) {
  if (size > max_file_bytes) fail("{} is over the limit of {} MiB", path, max_file_bytes >> 20);
}

/// Where a chain of links ends, even when nothing is there yet.
std::string link_target(const std::string& path) {
  constexpr int max_links = 40;
  std::string target = path;
  for (int links = 0; links < max_links; ++links) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(target, no_link);
    if (no_link) return target;
    target = resolve(parent_folder(target), next);
  }
  fail("cannot write {}: its links form a loop", path);
}

Descriptor open_folder(const std::string& path) {
  return Descriptor(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

/// A rename lasts only once its folder is on the disk. Not every file system can promise that.
void flush_folder(const std::string& path) {
  if (const Descriptor folder = open_folder(path)) static_cast<void>(::fsync(folder.get()));
}

constexpr std::string_view temporary_prefix = ".benchgate-";

/// Six digits follow the prefix.
bool is_temporary_name(std::string_view name) {
  return name.starts_with(temporary_prefix) && name.size() == temporary_prefix.size() + 6 &&
         name.find_first_not_of("0123456789", temporary_prefix.size()) == name.npos;
}

/// Makes a new file in the folder and sets `name`. Its lock shows that its writer is alive.
Descriptor open_temporary(const std::string& folder, mode_t mode, std::string& name) {
  while (true) {
    name = fmt::format("{}/{}{:06}", folder, temporary_prefix, random_seed() % 1'000'000);
    Descriptor file(::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (!file && errno == EEXIST) continue;
    if (!file) return file;
    // A failed lock is harmless: on such a file system `clear_abandoned_writes` can't lock the file
    // either, and leaves it.
    static_cast<void>(::flock(file.get(), LOCK_EX));
    // Until it was locked, another process could take it for abandoned.
    if (exists(name)) return file;
  }
}

}  // namespace

bool exists(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

bool is_folder(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_regular_file(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

bool same_file(const std::string& first, const std::string& second) {
  const auto identify = [](const std::string& path, struct stat& status) {
    return (path == "-" ? ::fstat(STDIN_FILENO, &status) : ::stat(path.c_str(), &status)) == 0;
  };
  struct stat a {};
  struct stat b {};
  return identify(first, a) && identify(second, b) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void stream_file(const std::string& path, const ChunkSink& sink) {
  const Descriptor file = open_to_read(path);
  if (!file || !read_chunks(file, sink)) fail_with_errno("read", path);
}

std::string read_bytes(const std::string& path) {
  std::string bytes;
  if (struct stat status{}; ::stat(path.c_str(), &status) == 0) {
    check_file_size(path, status.st_size);
    bytes.reserve(status.st_size);
  }
  stream_file(path, [&](std::string_view chunk) {
    check_file_size(path, bytes.size() + chunk.size());
    bytes += chunk;
  });
  return bytes;
}

std::string read_text(const std::string& path) { return decode_text(read_bytes(path)); }

std::optional<std::string> try_read(const std::string& path) {
  const Descriptor file = open_to_read(path);
  std::string bytes;
  if (!file || !read_chunks(file, [&](std::string_view chunk) { bytes += chunk; })) return {};
  return bytes;
}

std::vector<std::string> try_read_lines(const std::string& path) {
  const std::string text = try_read(path).value_or("");
  const auto lines = split(text, '\n');
  return {lines.begin(), lines.end()};
}

void write_file(const std::string& path, std::string_view content, Flush flush) {
  write_file_in_pieces(
      path, [&](const ChunkSink& sink) { sink(content); }, flush);
}

void write_file_in_pieces(const std::string& path,
                          const std::function<void(const ChunkSink&)>& write, Flush flush) {
  struct stat old {};
  const bool replacing = ::stat(path.c_str(), &old) == 0;
  if (replacing && !S_ISREG(old.st_mode)) {  // e.g. /dev/stdout
    return write_pieces(Descriptor(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)), path,
                        write);
  }
  // Renaming over a link would cut it; write to what it points at.
  const std::string target = link_target(path);
  const std::string folder = parent_folder(target);
  if (!replacing) make_folders(folder);
  if (flush == Flush::durable) clear_abandoned_writes(folder);
  const mode_t mode = replacing ? old.st_mode & 0777 : 0666;
  std::string name;
  const Descriptor file = open_temporary(folder, mode, name);
  if (!file) fail_with_errno("write", path);
  // This undoes the umask. Some file systems keep no modes, and the content matters more.
  if (replacing) static_cast<void>(::fchmod(file.get(), mode));
  try {
    write_pieces(file, path, write);
    if ((flush == Flush::durable && ::fsync(file.get()) != 0) ||
        ::rename(name.c_str(), target.c_str()) != 0) {
      fail_with_errno("write", path);
    }
  } catch (...) {
    ::unlink(name.c_str());
    throw;
  }
  if (flush == Flush::durable) flush_folder(folder);
}

void append_file(const std::string& path, std::string_view content) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file || !file.write_all(content)) fail_with_errno("write", path);
}

void clear_abandoned_writes(const std::string& folder) {
  for (const std::string& name : list_folder(folder)) {
    if (!is_temporary_name(name)) continue;
    const std::string path = resolve(folder, name);
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file && ::flock(file.get(), LOCK_SH | LOCK_NB) == 0) ::unlink(path.c_str());
  }
}

void discard_file(const std::string& path) {
  if (!is_regular_file(path)) return;
  if (link_target(path) == path && ::unlink(path.c_str()) == 0) return;
  if (::truncate(path.c_str(), 0) != 0 && errno != ENOENT) fail_with_errno("remove", path);
}

bool make_folders(const std::string& path) {
  if (is_folder(path)) return false;
  std::error_code error;
  const bool made = fs::create_directories(path, error);
  if (error) fail("cannot make the folder {}: {}", path, error.message());
  return made;
}

void remove_all(const std::string& path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (error && exists(path)) fail("cannot remove {}: {}", path, error.message());
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  // Trust the error over `exists`: another process may have made the folder since it was found
  // missing.
  if (error && error != std::errc::no_such_file_or_directory && exists(path)) {
    fail("cannot list {}: {}", path, error.message());
  }
  std::ranges::sort(names);
  return names;
}

std::string resolve(const std::string& folder, const std::string& path) {
  return path.starts_with('/') || folder.empty() ? path : folder + '/' + path;
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) fail("cannot resolve {}: {}", path, error.message());
  return real;
}

std::string parent_folder(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string file_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

FileLock::FileLock(const std::string& path, Kind kind) {
  make_folders(parent_folder(path));
  file_ = Descriptor(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file_ || ::flock(file_.get(), kind == Kind::shared ? LOCK_SH : LOCK_EX) != 0) {
    fail_with_errno("lock", path);
  }
}

UpdateLock::UpdateLock(const std::string& path) {
  const std::string folder = parent_folder(link_target(path));
  make_folders(folder);
  folder_ = open_folder(folder);
  if (!folder_ || ::flock(folder_.get(), LOCK_EX) != 0) fail_with_errno("lock", path);
}

TemporaryFolder::TemporaryFolder() {
  const char* const root = std::getenv("TMPDIR");
  path_ = real_path(root != nullptr && *root != '\0' ? root : "/tmp") + "/benchgate-XXXXXX";
  if (::mkdtemp(path_.data()) == nullptr) fail_with_errno("make the folder", path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

StaleFile::StaleFile(std::string path) : path_(std::move(path)) {
  if (path_.empty()) return;
  if (is_folder(path_) || path_.starts_with("/dev/")) fail("{} is not a plain file", path_);
  if (std::rename(path_.c_str(), (path_ + ".stale").c_str()) == 0) {
    aside_ = path_ + ".stale";
  } else if (errno != ENOENT) {
    fail_with_errno("move aside", path_);
  }
}

// A failure here leaves the old file under its other name, which loses nothing.
StaleFile::~StaleFile() {
  if (aside_.empty()) return;
  if (::access(path_.c_str(), F_OK) == 0) {
    ::unlink(aside_.c_str());
  } else {
    std::rename(aside_.c_str(), path_.c_str());
  }
}

}  // namespace benchgate::os
