// When each figure of a history moved, by how much, and what moved it.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "model/timeline.h"

namespace benchgate::judge {

/// What caused a shift. `shared` means that no machine was recorded, but nearly all figures moved
/// at once, as they do on a new machine.
enum class ShiftKind { code, machine, configuration, compiler, shared };

std::string_view to_string(ShiftKind cause);

/// A step, or a creep. Indices count the values of its series, from 0.
struct Shift {
  /// Its place in `Timeline::series`.
  std::size_t series = 0;
  /// The first value after a step, or the first of a creep.
  std::size_t index = 0;
  /// The last value that surely came before it, and the first that surely came after.
  std::size_t from = 0;
  std::size_t to = 0;
  double before = 0;
  double after = 0;
  ShiftKind cause = ShiftKind::code;

  /// As a share of `before`; absent when that is 0.
  [[nodiscard]] std::optional<double> change() const;
};

struct Trends {
  std::vector<Shift> steps;
  /// Drifts over many runs, none of which moved much.
  std::vector<Shift> creeps;
};

/// In the order of the series, then of time.
Trends find_trends(const Timeline& timeline);

bool is_gain(const Shift& shift, const Metric& metric);
/// "worse", "better", or "changed" for a metric that has no direction.
std::string_view direction_of(const Shift& shift, const Metric& metric);

}  // namespace benchgate::judge
