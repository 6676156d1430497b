// Ceilings on a trace, set well above real use. docs/limits.md states each one.
#pragma once

#include <cstddef>

#include "model/error.h"

namespace benchgate::replay {

inline constexpr std::size_t max_buffer_bytes = std::size_t{1} << 30;
/// All the buffers of one trace.
inline constexpr std::size_t max_trace_bytes = std::size_t{8} << 30;
/// Written out in one event, and added to a whole file by its aliases.
inline constexpr std::size_t max_yaml_nodes = 1'000'000;
inline constexpr std::size_t max_slots = 100'000;
/// The arguments, or the results, of one call.
inline constexpr std::size_t max_call_values = 256;

/// Counts one more buffer of a trace, before it is allocated.
inline void add_to_total(std::size_t& total_bytes, std::size_t bytes) {
  total_bytes += bytes;
  if (total_bytes > max_trace_bytes) {
    fail("the trace's buffers are over the limit of {} GiB", max_trace_bytes >> 30);
  }
}

}  // namespace benchgate::replay
