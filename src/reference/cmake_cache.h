// A build directory's CMakeCache.txt.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "reference/paths.h"

namespace benchgate::reference {

struct CacheEntry {
  std::string type;
  std::string value;

  /// Whether a user can set it.
  [[nodiscard]] bool is_option() const { return type != "INTERNAL" && type != "STATIC"; }
};

using Cache = std::map<std::string, CacheEntry>;

/// Empty when there is none.
Cache read_cache(const Path& build);

/// Empty when it has no such entry.
std::string value_in(const Cache& cache, const std::string& name);

bool uses_ninja(const Cache& cache);

/// The entries that were set with -D, each with the value that was last typed.
std::map<std::string, std::string> typed_options(const Cache& cache);

/// The values that the -D options among CMake's arguments give, by name.
std::map<std::string, std::string> options_among(const std::vector<std::string>& arguments);

/// The absolute folder that the entry names, if its name says that CMake writes there.
std::optional<Path> output_folder(const std::string& name, const CacheEntry& entry);

}  // namespace benchgate::reference
