#include "model/names.h"

#include <fmt/format.h>

#include <charconv>
#include <deque>
#include <unordered_map>

#include "model/text.h"

namespace benchgate {
namespace {

constexpr std::string_view case_mark = "{}";

/// A deque, so that views of its texts stay valid.
std::deque<std::string>& full_name_patterns() {
  static std::deque<std::string> patterns(1);
  return patterns;
}

constexpr std::size_t longest_portable_name = 200;
/// Even if each of these bytes is escaped, they and the hash fit in `longest_portable_name`.
constexpr std::size_t bytes_kept_of_long_text = 60;

std::string percent_encoded(std::string_view text) {
  std::string name;
  for (const char c : text) {
    const bool word = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (word || c == '_' || c == '-' || c == '~' || (c == '.' && !name.empty())) {
      name += c;
    } else {
      name += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return name;
}

}  // namespace

FullName::FullName(std::string_view pattern) {
  if (pattern == case_mark || pattern.find(case_mark) == pattern.npos) return;
  static std::unordered_map<std::string_view, std::uint32_t> numbers;
  if (const auto known = numbers.find(pattern); known != numbers.end()) {
    number_ = known->second;
    return;
  }
  number_ = static_cast<std::uint32_t>(full_name_patterns().size());
  numbers.emplace(full_name_patterns().emplace_back(pattern), number_);
}

const std::string& FullName::pattern() const { return full_name_patterns()[number_]; }

std::string_view FullName::before() const {
  return std::string_view(pattern()).substr(0, pattern().find(case_mark));
}

std::string_view FullName::after() const {
  return empty() ? "" : std::string_view(pattern()).substr(before().size() + case_mark.size());
}

std::string portable_name(std::string_view text) {
  std::string name = percent_encoded(text);
  if (name.size() <= longest_portable_name) return name;
  const std::size_t kept = character_start(text, bytes_kept_of_long_text);
  return fmt::format("{}~{:016x}", percent_encoded(text.substr(0, kept)), stable_hash(text));
}

std::string from_portable_name(std::string_view name) {
  std::string text;
  for (std::size_t at = 0; at < name.size(); ++at) {
    unsigned char byte = 0;
    const char* const digits = name.data() + at + 1;
    const bool escaped = name[at] == '%' && at + 2 < name.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += escaped ? static_cast<char>(byte) : name[at];
    if (escaped) at += 2;
  }
  return text;
}

std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

}  // namespace benchgate
