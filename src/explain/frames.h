// From addresses to the functions and lines of the user's code and of libraries, under names that
// match between the two sides.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "explain/profile.h"
#include "os/stack_samples.h"
#include "os/symbols.h"

namespace benchgate::explain {

/// "ns::Parser::next" for a linker's symbol. It has no parameters, template arguments or suffix of
/// the compiler's, so a function keeps its name when a change gives it other ones.
std::string function_name(const std::string& symbol);

/// The name of the lambda for which a library's template was instantiated, or nothing. Such a
/// function may hold the lambda's code, as the one that starts a std::thread does.
std::string lambda_within(const std::string& symbol);

/// Whether the function's name is one of the C++ library's, or of a harness's.
bool is_library_function(std::string_view name);

/// Whether the C library or the compiler's runtime has a function of that name.
bool is_runtime_function(std::string_view name);

class FrameFinder {
 public:
  /// A shared library is the user's only within `own_folders`.
  explicit FrameFinder(std::vector<std::string> own_folders)
      : own_folders_(std::move(own_folders)) {}

  /// The innermost first, with the functions that were inlined.
  std::vector<Frame> frames_of(const std::vector<os::CodeAddress>& stack);
  /// For a function that is known by name already. `file` holds its code.
  Frame frame_of(const std::string& file, const os::CodePlace& place);
  os::SymbolFile& symbols_of(const std::string& file);

 private:
  [[nodiscard]] bool is_own(const std::string& path, bool is_library) const;
  bool holds_runtime(const std::string& file);

  std::vector<std::string> own_folders_;
  std::map<std::string, os::SymbolFile> files_;
  std::map<os::CodeAddress, std::vector<Frame>> known_;
};

}  // namespace benchgate::explain
