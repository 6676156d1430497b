// Two kinds of name: a row's full name, and free text made safe as the name of a file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace benchgate {

/// A row's name with the parts that it omits while no other row needs telling apart from it. It is
/// a pattern in which `{}` is the case: "x/sums/{}-8" for Go's `BenchmarkSum`. Many figures share a
/// pattern, so each holds only its number in a table.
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
