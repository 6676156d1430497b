// Values as a trace writes them down, and the elements of buffers as bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "benchgate/replay.h"

namespace benchgate::replay {

struct ElementType {
  benchgate_element_type code;
  std::string_view name;
  std::size_t size;
  /// The share by which a result may differ from the trace's; 0 for integers.
  double tolerance;

  /// From "f32", or from one of IREE's numeric codes.
  static const ElementType& parse(std::string_view text);
  /// Null for a number that is no benchgate_element_type, and for BENCHGATE_NULL.
  static const ElementType* with_code(int code);

  [[nodiscard]] bool is_float() const { return code >= BENCHGATE_F16; }
  [[nodiscard]] bool is_signed() const { return code < BENCHGATE_U8 || is_float(); }

  /// Text that isn't a number of this type is an Error.
  void write_text(std::string_view text, char* element) const;
  /// The number must fit the type.
  void write(double number, char* element) const;
  /// For floats only.
  [[nodiscard]] double read(const char* element) const;
  [[nodiscard]] std::string show(const char* element) const;
};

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
