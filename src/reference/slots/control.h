// Checks on how the slots are configured. The candidate's slot is the control: if it is built as
// the user's own build is, then nothing of the user's configuration was lost on the way to either
// side.
#pragma once

#include <string>
#include <vector>

#include "reference/slots/slot.h"

namespace benchgate::reference {

/// An Error with the first difference, unless the candidate declares the same tests, and compiles
/// and links their programs by the same commands as the user's build. Gives a note for definitions
/// that differ only in value.
std::vector<std::string> require_as_users(const Slot& candidate);

/// An Error if a target that benchmarks need would be written outside the slot.
void require_own_outputs(const Slot& slot);

/// Notes on the options in which the sides differ. `given` holds the options that only the
/// reference was given.
std::vector<std::string> differing_options(const Side& reference, const Side& candidate,
                                           const std::map<std::string, std::string>& given);

/// Text that changes when a suite, a guard or a benchmark comes or goes.
std::string declared_tests(const spec::Catalog& project);

}  // namespace benchgate::reference
