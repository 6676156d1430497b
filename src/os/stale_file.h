#pragma once

#include <string>

namespace benchgate::os {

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
