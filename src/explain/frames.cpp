#include "explain/frames.h"

#include <fmt/format.h>

#include <algorithm>

#include "explain/function_names.h"
#include "model/text.h"
#include "os/file.h"
#include "reference/paths.h"

namespace benchgate::explain {

bool FrameFinder::is_own(const std::string& path, bool is_library) const {
  static const std::vector<std::string> of_system = {"/usr/*", "/lib*/*",         "/bin/*",
                                                     "/nix/*", "*/include/c++/*", "[*"};
  const auto holds_it = [&](const std::string& folder) { return reference::lies_in(path, folder); };
  return std::ranges::any_of(own_folders_, holds_it) ||
         (!is_library && !path.empty() && !any_glob_matches(of_system, path));
}

os::SymbolFile& FrameFinder::symbols_of(const std::string& file) {
  return files_.try_emplace(file, file).first->second;
}

bool FrameFinder::holds_runtime(const std::string& file) {
  return symbols_of(file).address_of("__libc_start_main") != 0;
}

Frame FrameFinder::frame_of(const std::string& file, const os::CodePlace& place) {
  const std::string name = os::file_name(file);
  const bool in_own_file = is_own(file, name.find(".so") != std::string::npos);
  if (place.symbol.empty()) {
    Frame frame = {file.empty() ? "(generated code)" : fmt::format("({}, no symbol)", name)};
    if (in_own_file && symbols_of(file).is_stripped()) frame.stand_in = stripped_name(file);
    return frame;
  }
  Frame frame = {function_name(place.symbol), place.location};
  const bool has_source = !place.location.file.empty();
  // A project may define malloc itself. Only a static link puts the C library's in its files.
  const bool is_runtime = !has_source && is_runtime_function(frame.function) &&
                          (frame.function.starts_with('_') || holds_runtime(file));
  frame.is_own = in_own_file && !is_library_function(frame.function) && !is_runtime &&
                 (!has_source || is_own(place.location.file, false));
  if (const std::string lambda = lambda_within(place.symbol);
      in_own_file && !frame.is_own && !lambda.empty()) {
    // Without debug information, the template that it was inlined into is all that shows of it.
    if (!has_source) return {.function = lambda, .is_own = true};
    frame.stand_in = lambda;
  }
  if (!frame.is_own) frame.location = {};
  return frame;
}

std::vector<Frame> FrameFinder::frames_of(const std::vector<os::CodeAddress>& stack) {
  std::vector<Frame> frames;
  for (const os::CodeAddress& code : stack) {
    const auto [known, is_new] = known_.try_emplace(code);
    if (is_new) {
      const std::string file = code.file.starts_with('/') ? os::real_path(code.file) : code.file;
      for (const os::CodePlace& place : symbols_of(file).places_at(code.address)) {
        known->second.push_back(frame_of(file, place));
      }
    }
    frames.insert(frames.end(), known->second.begin(), known->second.end());
  }
  return frames;
}

}  // namespace benchgate::explain
