// Values as a trace writes them down.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "replay/element.h"

namespace benchgate::replay {

struct ValueType {
  /// Null for the null value.
  const ElementType* element = nullptr;
  bool is_buffer = false;
  std::vector<std::int64_t> shape;

  /// A shape that is negative or past a limit is an Error.
  static ValueType buffer(const ElementType& element, std::vector<std::int64_t> shape);
  /// A type that C can't pass by value is an Error.
  static ValueType scalar(const ElementType& element);

  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::size_t bytes() const;
  /// "2x2xf32", "i32 value" or "null"
  [[nodiscard]] std::string name() const;
  bool operator==(const ValueType&) const = default;
};

/// It stays as small as its text, however large the buffer that it describes.
struct Literal {
  ValueType type;
  /// Every element, or one that stands for all, or none.
  std::string bytes;
  std::optional<std::uint32_t> seed;

  /// Numbers apart by white space, commas or brackets.
  void set_text(std::string_view numbers);
  /// Little-endian elements in base64.
  void set_binary(std::string_view base64);

  [[nodiscard]] bool has_contents() const { return !bytes.empty() || seed; }
  /// Writes `type.bytes()` bytes: zeros when there are no contents.
  void fill(char* data) const;
};

/// "2x3" gives {2, 3}.
std::vector<std::int64_t> parse_shape(std::string_view text);

/// "2x2xf32=1 2 3 4"
Literal parse_buffer(std::string_view text);

/// A value outside YAML: a buffer, "null", or a plain value such as "i32=7".
Literal parse_input(std::string_view text);

}  // namespace benchgate::replay
