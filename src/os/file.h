// Files and folders. Every failure is an Error that names the path and the cause.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/descriptor.h"

namespace benchgate::os {

using ChunkSink = std::function<void(std::string_view)>;

bool exists(const std::string& path);
bool is_folder(const std::string& path);
bool is_regular_file(const std::string& path);
/// Whether both paths lead to one existing file. "-" is standard input.
bool same_file(const std::string& first, const std::string& second);

/// Hands over the file piece by piece, whatever its size. "-" is standard input.
void stream_file(const std::string& path, const ChunkSink& sink);
/// The whole file, up to `max_file_bytes`. "-" is standard input.
std::string read_bytes(const std::string& path);
/// The same, through `decode_text`.
std::string read_text(const std::string& path);
/// For files that may vanish at any moment, such as those under /proc.
std::optional<std::string> try_read(const std::string& path);
std::vector<std::string> try_read_lines(const std::string& path);

/// `durable` also survives a power cut, at the price of waiting for the disk. It is for the users'
/// own folders, so it also clears abandoned writes there.
enum class Flush { lazy, durable };

/// Replaces the file, making its folders. A reader sees the old content or the new, never a part.
void write_file(const std::string& path, std::string_view content, Flush flush = Flush::lazy);
/// The same, for content that `write` hands to a sink piece by piece.
void write_file_in_pieces(const std::string& path,
                          const std::function<void(const ChunkSink&)>& write,
                          Flush flush = Flush::lazy);
void append_file(const std::string& path, std::string_view content);
/// Removes the temporary files that a killed `write_file` left in the folder, and no live one's.
void clear_abandoned_writes(const std::string& folder);
/// Gets rid of a plain file's content, even on a full disk. The file is removed, or emptied where
/// the path is a link or its folder is read-only. Anything else, such as a terminal, is left alone.
void discard_file(const std::string& path);

/// Makes the folder and its parents. True when this call made the folder itself.
bool make_folders(const std::string& path);
/// Removes a file, or a folder with all in it. A missing one is fine.
void remove_all(const std::string& path);
/// The names in a folder, sorted; none when the folder is missing.
std::vector<std::string> list_folder(const std::string& path);

/// `path` itself when it is absolute or `folder` is empty, else `path` under `folder`.
std::string resolve(const std::string& folder, const std::string& path);
/// The absolute path, with links and dots resolved as far as it exists.
std::string real_path(const std::string& path);
std::string parent_folder(const std::string& path);
std::string file_name(const std::string& path);

/// Waits for, and holds, a lock that other processes respect. It ends with its process.
class FileLock {
 public:
  enum class Kind { exclusive, shared };

  explicit FileLock(const std::string& path, Kind kind = Kind::exclusive);

 private:
  Descriptor file_;
};

/// A lock for a file that is read and then replaced, whichever link leads to it. It locks the
/// file's folder, which outlasts the replacement, and makes the folder if need be. It adds no file.
class UpdateLock {
 public:
  explicit UpdateLock(const std::string& path);

 private:
  Descriptor folder_;
};

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// Keeps an old file out of the way while a program is to write it anew, so that it is never read
/// for the new one. If no new one comes, the old one is put back. An empty path does nothing.
class StaleFile {
 public:
  explicit StaleFile(std::string path);
  StaleFile(const StaleFile&) = delete;
  StaleFile& operator=(const StaleFile&) = delete;
  ~StaleFile();

 private:
  std::string path_;
  std::string aside_;
};

}  // namespace benchgate::os
