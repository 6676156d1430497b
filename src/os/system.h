// This process's surroundings.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "model/unit.h"

namespace benchgate::os {

/// An environment variable; an empty one counts as unset.
std::optional<std::string> environment(const char* name);
std::vector<std::string> environment_names();

bool is_terminal(std::FILE* stream);

/// The kind of machine: "x86_64, AMD EPYC, 2 cores".
std::string machine_description();

std::string own_executable();
std::int64_t unix_time();
Milliseconds monotonic_time();
std::uint64_t random_seed();

}  // namespace benchgate::os
