#pragma once

#include <string_view>
#include <utility>

namespace benchgate::os {

/// Owns a file descriptor, and closes it.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  /// False, with errno set, when not all of it could be written.
  [[nodiscard]] bool write_all(std::string_view bytes) const;

 private:
  int number_ = -1;
};

/// Throws an Error: "cannot <action> <subject>: <errno's text>".
[[noreturn]] void fail_with_errno(std::string_view action, std::string_view subject);

}  // namespace benchgate::os
