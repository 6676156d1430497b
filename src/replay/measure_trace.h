#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "replay/replay.h"
#include "replay/trace.h"

namespace benchgate::replay {

/// Each vector has one entry for each trial, or for each call.
struct TraceTimes {
  std::vector<double> wall_ms;
  std::vector<double> cpu_ms;
  std::vector<double> call_ms;
  /// The outputs, and what was checked.
  std::string note;
};

/// The path without its extension.
std::string without_extension(const std::string& path);

/// Checks and times the trace in this process, then hands the times to `done` while the modules
/// are still loaded: unloading one whose threads still run would crash.
void measure_trace(const Trace& trace, const Settings& settings,
                   volatile std::size_t& current_event,
                   const std::function<void(const TraceTimes&)>& done);

}  // namespace benchgate::replay
