#include "explain/frames.h"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "model/text.h"
#include "os/file.h"
#include "reference/tools/paths.h"

namespace benchgate::explain {
namespace {

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : symbol;
}

bool starts_with_operator(std::string_view text) {
  return text.starts_with("operator") && text.find_first_of(" (+-*/%^&|~!=<>,[") == 8;
}

/// The length of the operator's own symbol at the start of the text, such as that of `<<` or `()`.
std::size_t operator_length(std::string_view text) {
  if (text.starts_with("()")) return 2;
  return text.starts_with(' ') ? text.find('(') : text.find_first_not_of("+-*/%^&|~!=<>,[]");
}

}  // namespace

std::string function_name(const std::string& symbol) {
  // A copy that the compiler specialised or split off is named like "parse.constprop.0".
  const std::string full = replace_all(demangled(symbol.substr(0, symbol.find_first_of(".@"))),
                                       "(anonymous namespace)::", "");
  std::string name;
  int depth = 0;
  for (std::string_view rest = full; !rest.empty();) {
    const char next = rest[0];
    std::size_t length = 1;
    if (starts_with_operator(rest) && (name.empty() || name.back() == ':' || depth > 0)) {
      length = 8 + std::min(operator_length(rest.substr(8)), rest.size() - 8);
      if (depth == 0) name += rest.substr(0, length);
    } else if (next == '<' || next == '(' || next == '[') {
      ++depth;
    } else if (next == '>' || next == ')' || next == ']') {
      depth = std::max(depth - 1, 0);
    } else if (rest.starts_with(" <")) {
      // The space parts `operator<<` from its template's arguments.
    } else if (depth == 0 && next == ' ') {
      // What came before was a return type, unless a qualifier follows.
      length = std::min(rest.find_first_of(" :", 1), rest.size());
      const std::string_view word = rest.substr(1, length - 1);
      if (word != "const" && word != "volatile" && !word.starts_with('&') && !word.empty()) {
        name.clear();
        length = 1;
      }
    } else if (depth == 0) {
      name += next;
    }
    rest.remove_prefix(length);
  }
  return name.empty() ? full : name;
}

std::string lambda_within(const std::string& symbol) {
  const std::string full = demangled(symbol.substr(0, symbol.find_first_of(".@")));
  // GCC's lambda is "{lambda(int)#1}", and Clang's is "$_0".
  const std::size_t mark = std::min(full.find("{lambda("), full.find("$_"));
  if (mark == std::string::npos) return "";
  const std::size_t end =
      full[mark] == '{' ? full.find('}', mark) + 1 : full.find_first_not_of("$_0123456789", mark);
  std::size_t start = mark;
  for (int depth = 0; start > 0; --start) {
    const char before = full[start - 1];
    if (before == '>' || before == ')') ++depth;
    if (before == '<' || before == '(') --depth;
    if (depth < 0 || (depth == 0 && before == ',')) break;
  }
  const std::string name = function_name(full.substr(start, end - start));
  return is_library_function(name) ? "" : name + "::operator()";
}

bool is_library_function(std::string_view name) {
  static const std::vector<std::string> globs =
      split_words("std::* __gnu_cxx::* __cxxabiv1::* benchmark::* Catch::* ankerl::nanobench::*");
  return any_glob_matches(globs, name);
}

bool is_runtime_function(std::string_view name) {
  static const std::vector<std::string> globs = split_words(
      "__* 'operator new*' 'operator delete*' _start _init _int_* _dl_* _IO_* _Unwind_* malloc "
      "calloc realloc free cfree sysmalloc malloc_consolidate unlink_chunk tcache_* memcpy memmove "
      "memset memcmp strlen strcmp qsort qsort_r msort_with_tmp start_thread clone clone3");
  return any_glob_matches(globs, name);
}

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
  frame.calls_timed_code = frame.function == "Catch::Benchmark::Chronometer::measure" ||
                           frame.function.ends_with("::BenchmarkFunction::model::call");
  const bool has_source = !place.location.file.empty();
  // A project may define malloc itself. Only a static link puts the C library's in its files.
  const bool is_runtime = !has_source && is_runtime_function(frame.function) &&
                          (frame.function.starts_with('_') || holds_runtime(file));
  frame.is_own = in_own_file && !is_library_function(frame.function) && !is_runtime &&
                 (!has_source || is_own(place.location.file, false));
  if (const std::string lambda = lambda_within(place.symbol);
      in_own_file && !frame.is_own && !lambda.empty()) {
    // Without debug information, a lambda shows only as the template that it was inlined into.
    if (!has_source)
      return {.function = lambda, .is_own = true, .calls_timed_code = frame.calls_timed_code};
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
