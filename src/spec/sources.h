// From layered keywords to commands and sources.
#pragma once

#include <string_view>
#include <vector>

#include "model/spec.h"
#include "spec/records.h"

namespace benchgate::spec {

/// The command of a keyword such as SETUP, with targets turned into their files. Empty if absent.
Command command_from(const Settings& settings, std::string_view keyword);

/// The source of a guard's COMMAND or SCAN_FILE.
Source probe_from(const Settings& settings);

/// The sources of a benchmark, in the order in which they run.
std::vector<Source> sources_from(const Layer& environment, const std::vector<Layer>& metrics,
                                 const Layer& benchmark, const Layer& suite);

/// The source, the sizes and the allowed growth of a guard with GROWTH.
GrowthSpec growth_from(const Settings& settings);

}  // namespace benchgate::spec
