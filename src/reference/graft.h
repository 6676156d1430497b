// Builds, in the reference, the targets that the candidate's benchmarks run. A target that the
// reference lacks is grafted: the candidate's is built against the reference's libraries.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reference/slots/slot.h"

namespace benchgate::reference {

/// Whose version of a benchmark's own files the reference gets, where it has one.
enum class OwnFiles { as_they_stand, candidates };

/// What stands in the reference for one of the candidate's targets. Paths are the candidate's.
struct StandIn {
  /// Its path in the reference.
  Path file;
  /// Why it could not be built. Empty if it was.
  std::string failure;
  /// It is no target of the reference's own.
  bool is_grafted = false;
  /// It holds some of the reference's code, and so is more than a copy of the candidate's.
  bool has_own_code = true;
  /// The candidate's files that went into it.
  Paths lent;
  /// The sources for which it has the reference's version.
  Paths kept;
  /// The paths that the candidate's compile definitions name.
  Paths data;
};

/// By the name of the candidate's target. An entry for `OwnFiles::candidates` exists only where a
/// second comparison may be needed.
using StandIns = std::map<std::pair<std::string, OwnFiles>, StandIn>;

/// What a bisection asks for: only these benchmarks, each by the candidate's declaration.
struct BenchmarkChoice {
  std::vector<std::string> ids;
  /// Further paths for their WORKLOAD.
  Paths workload;
  bool may_lend_own_files = true;
};

/// The candidate must be built. A target that fails doesn't stop the others. `is_broken` says that
/// some of the reference's own targets failed to build.
StandIns graft(Slot& reference, const Slot& candidate, const BenchmarkChoice& selection,
               bool is_broken);

/// What the last `graft` in this slot gave.
StandIns stand_ins_of(const Side& reference);

}  // namespace benchgate::reference
