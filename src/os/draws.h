// What a process draws at random when it starts: its addresses, and some interpreters' hash seeds.
// Processes that are given one seed draw alike.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace benchgate::os {

struct Draw {
  std::uint64_t seed = 0;
};

/// The entries to add to the environment of a program with this path, these arguments and these
/// other entries. Their size places the stack, whatever the length of the rest.
std::vector<std::string> drawn_environment(std::uint64_t seed, const std::string& path,
                                           const std::vector<std::string>& arguments,
                                           std::span<char* const> entries);

}  // namespace benchgate::os
