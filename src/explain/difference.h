// What two profiles say about a figure's change.
#pragma once

#include "explain/profilers.h"

namespace benchgate::explain {

/// How the amounts of a profile become the figure's.
enum class Scaling {
  /// The amounts are in the figure's unit already.
  as_counted,
  /// Each profile only divides up its side's measured value. So it does no harm if the host's speed
  /// changed between the profiles.
  by_shares,
  /// The profiles cover more than the figure does, so its change is divided among the functions
  /// that grew.
  by_growth
};

/// Whether two profiles of equal work reproduce the figure's change. If they don't, scaling by
/// shares would blame functions that are the same.
bool shows_change(const Profiles& profiles, const Figure& figure);

/// Whether more samples may well name a function that these can't yet.
bool is_forming(const Figure& figure, Scaling scale, const Profiles& profiles);

/// Gives the figure its causes and stacks, and the reasons that go with them. The causes of a
/// figure that passed are the functions that gained.
void attribute(Figure& figure, const Profiles& profiles, Scaling scale);

}  // namespace benchgate::explain
