// Tells from its footprints whether a benchmark is unchanged.
#pragma once

#include <optional>
#include <string>

#include "reference/footprint.h"

namespace benchgate::reference {

/// Text that is equal for two slots if they have the same declaration of the benchmark `id`, the
/// same files in their footprints and the same `programs`, apart from the slot's name and debug
/// information. The programs' paths are relative to the slot. Absent if the footprint may be
/// incomplete.
std::optional<std::string> fingerprint_of(const Footprint& footprint, const std::string& id,
                                          const Paths& programs);

}  // namespace benchgate::reference
