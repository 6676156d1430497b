#include "explain/function_names.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "model/text.h"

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

}  // namespace benchgate::explain
