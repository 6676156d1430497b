#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "model/error.h"
#include "os/file.h"
#include "os/stale_file.h"

namespace benchgate::os {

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
