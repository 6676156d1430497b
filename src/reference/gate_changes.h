// What a change did to the gate itself.
#pragma once

#include <vector>

#include "model/results.h"
#include "reference/side.h"

namespace benchgate::reference {

/// The settings that decide verdicts and differ between the sides, and the suites, guards and
/// benchmarks that the candidate removed.
std::vector<GateChange> changes_to_gate(const Side& reference, const Side& candidate);

}  // namespace benchgate::reference
