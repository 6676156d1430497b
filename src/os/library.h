#pragma once

#include <memory>
#include <string>

namespace benchgate::os {

/// A loaded shared library.
class Library {
 public:
  /// A library that is missing, or lacks something that it needs, is an Error.
  explicit Library(const std::string& path);

  /// Null when there is no such symbol.
  [[nodiscard]] void* symbol(const std::string& name) const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::shared_ptr<void> handle_;
};

}  // namespace benchgate::os
