// Runs that take far longer than their version's usual, which the typical pair doesn't show.
#pragma once

#include <optional>
#include <vector>

#include "model/figure.h"

namespace benchgate::judge {

/// For each of a figure's pairs: 1 if its candidate stalled, -1 if its reference did, else 0. A
/// spell that slows both halves of a pair is the machine's, and no stall.
std::vector<int> stalls_in(const Figure& figure);

/// Set when the pairs prove that one side stalls more often.
std::optional<Reason> lopsided_stalls(const Figure& figure);

/// The side that has stalled so often that more pairs may yet prove it: 1, -1 or 0, as above.
int suspected_of_stalls(const Figure& figure);

}  // namespace benchgate::judge
