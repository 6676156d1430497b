// Whether two sides would do the same in a run, so that there is nothing to measure.
#pragma once

#include <optional>
#include <string>

#include "reference/footprint.h"

namespace benchgate::reference {

/// Text that is equal for two slots if their declarations of the benchmark `id`, all that its
/// footprint holds and the `programs` are, apart from the slot's name and debug information.
/// The programs' paths start from the slot. Absent where the footprint may not tell it all.
std::optional<std::string> fingerprint_of(const Footprint& footprint, const std::string& id,
                                          const Paths& programs);

}  // namespace benchgate::reference
