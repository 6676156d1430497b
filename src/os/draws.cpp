#include <fmt/format.h>

#include <algorithm>

#include "os/draws.h"

namespace benchgate::os {
namespace {

constexpr std::size_t page_bytes = 4096;
constexpr std::size_t stack_alignment = 16;
/// The kernel itself moves the stack by up to this much within its pages.
constexpr std::size_t stack_range = 2 * page_bytes;

}  // namespace

std::vector<std::string> drawn_environment(std::uint64_t seed, const std::string& path,
                                           const std::vector<std::string>& arguments,
                                           std::span<char* const> entries) {
  std::vector<std::string> added;
  for (const std::string_view name : {"PYTHONHASHSEED=", "PERL_HASH_SEED="}) {
    const auto sets_it = [&](std::string_view entry) { return entry.starts_with(name); };
    if (std::ranges::none_of(entries, sets_it)) {
      added.push_back(fmt::format("{}{}", name, seed >> 32U));
    }
  }
  // The pointers to all these texts are aligned apart from the texts, so their number must be even.
  if ((arguments.size() + entries.size() + added.size()) % 2 == 0) {
    added.emplace_back("_BENCHGATE_EVEN=");
  }
  added.emplace_back("_BENCHGATE_PADDING=");

  std::size_t bytes = path.size();
  const auto count = [&](std::string_view text) { bytes += text.size() + 1 + sizeof(char*); };
  std::ranges::for_each(arguments, count);
  std::ranges::for_each(entries, count);
  std::ranges::for_each(added, count);
  const std::size_t shift = seed % (stack_range / stack_alignment) * stack_alignment;
  added.back().append(stack_range - bytes % stack_range + shift, '.');
  return added;
}

}  // namespace benchgate::os
