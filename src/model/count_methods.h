// The stored names of the ways to count. A way that changes gets the next number, so that its
// figures are never compared with earlier ones.
#pragma once

#include <string_view>

namespace benchgate {

inline constexpr std::string_view size_method = "size-2";
inline constexpr std::string_view heap_method = "heap-2";
inline constexpr std::string_view hardware_method = "hardware-2";
inline constexpr std::string_view cachegrind_method = "cachegrind-2";

/// Whether the method gives the same figure on any machine.
constexpr bool is_portable_method(std::string_view method) {
  return method == size_method || method == heap_method;
}

/// Whether the method has had an earlier form. A stored figure that names no method may come from
/// that form, so the two don't compare.
constexpr bool is_revised_method(std::string_view method) {
  return is_portable_method(method) || method == hardware_method || method == cachegrind_method;
}

}  // namespace benchgate
