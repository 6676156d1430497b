// This process's surroundings.
#pragma once

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "model/unit.h"

namespace benchgate::os {

/// An environment variable; an empty one counts as unset.
std::optional<std::string> environment(const char* name);
std::vector<std::string> environment_names();
/// Each is NAME=value, and the last is null.
char** environment_entries();

bool is_terminal(std::FILE* stream);

/// The kind of machine: "x86_64, AMD EPYC, 2 cores".
std::string machine_description();

/// What may disturb a measurement, by name: the load and the CPU governor, where the system tells.
std::vector<std::pair<std::string, std::string>> machine_conditions();

std::string own_executable();
std::int64_t unix_time();
Milliseconds monotonic_time();
/// As a limit for a wait: at least nothing, and at most a minute.
std::timespec to_timespec(Milliseconds limit);
std::uint64_t random_seed();
/// A TCP port that nothing on this host uses now.
int free_port();

}  // namespace benchgate::os
