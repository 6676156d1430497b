// What two profiles say about a figure's change.
#pragma once

#include "explain/profilers.h"

namespace benchgate::explain {

/// How the amounts of a profile become the figure's.
enum class Scaling {
  /// They are in its unit already.
  as_counted,
  /// Each profile gives the shares of its side's value. The gate's own runs were far more careful
  /// about the totals, so a host that changed its speed between the profiles does no harm.
  by_shares,
  /// The profiles hold more than the figure, so what grew in them shares out its change.
  by_growth
};

/// For profiles of equal work. If they don't show the change at all, their shares would only spread
/// it over functions that are the same.
bool shows_change(const Profiles& profiles, const Figure& figure);

/// Whether more samples may well name a function that these can't yet.
bool is_forming(const Figure& figure, Scaling scale, const Profiles& profiles);

/// Gives the figure its causes and stacks, and the reasons that go with them. Those of a figure
/// that passed are the functions that gained.
void attribute(Figure& figure, const Profiles& profiles, Scaling scale);

}  // namespace benchgate::explain
