// The element types of buffers, and single elements to and from their bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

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

}  // namespace benchgate::replay
