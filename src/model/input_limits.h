// Ceilings on input, set well above real use. docs/lookup/limits.md states each one.
#pragma once

#include <cstddef>

namespace benchgate {

/// A file, or a program's output, that is read whole. Scanned traces stream and have no limit.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_line_bytes = std::size_t{4} << 20;
/// Levels of JSON, XML or YAML.
inline constexpr int max_nesting = 64;
/// How often the output around a report may look like the start of JSON, and be none.
inline constexpr int max_false_starts = 64;

}  // namespace benchgate
