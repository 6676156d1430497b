// From addresses to the functions and lines of the user's code, and of libraries.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "explain/profile.h"
#include "os/stack_samples.h"
#include "os/symbols.h"

namespace benchgate::explain {

class FrameFinder {
 public:
  /// A shared library is the user's only within `own_folders`.
  explicit FrameFinder(std::vector<std::string> own_folders)
      : own_folders_(std::move(own_folders)) {}

  /// The innermost first, with the functions that were inlined.
  std::vector<Frame> frames_of(const std::vector<os::CodeAddress>& stack);
  /// For a function that is known by name already. `file` holds its code.
  Frame frame_of(const std::string& file, const os::CodePlace& place);
  os::SymbolFile& symbols_of(const std::string& file);

 private:
  [[nodiscard]] bool is_own(const std::string& path, bool is_library) const;
  bool holds_runtime(const std::string& file);

  std::vector<std::string> own_folders_;
  std::map<std::string, os::SymbolFile> files_;
  std::map<os::CodeAddress, std::vector<Frame>> known_;
};

}  // namespace benchgate::explain
