// What names leave out or must avoid: a row's full name, and free text as the name of a file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace benchgate {

/// What a row's name leaves out while it has no namesake, as a pattern in which `{}` is the case:
/// "x/sums/{}-8" for Go's `BenchmarkSum`. Few patterns differ, so a figure holds only a number.
class FullName {
 public:
  FullName() = default;
  /// Empty if the pattern adds nothing.
  explicit FullName(std::string_view pattern);

  [[nodiscard]] bool empty() const { return number_ == 0; }
  [[nodiscard]] const std::string& pattern() const;
  /// The pattern's text on either side of the case.
  [[nodiscard]] std::string_view before() const;
  [[nodiscard]] std::string_view after() const;

  bool operator==(const FullName&) const = default;

 private:
  std::uint32_t number_ = 0;
};

/// A name that stays inside its folder and is valid on any file system: "feature/x" gives
/// "feature%2Fx". Long text is cut, and kept distinct by a hash.
std::string portable_name(std::string_view text);

/// Text that `portable_name` turns into this name: the original, unless that was cut.
std::string from_portable_name(std::string_view name);

/// FNV-1a, which unlike std::hash is the same on every machine.
std::uint64_t stable_hash(std::string_view text);

}  // namespace benchgate
