#include "explain/profile.h"

#include <algorithm>

#include "os/file.h"

namespace benchgate::explain {
namespace {

constexpr std::size_t deepest_shown = 64;
constexpr const char* stripped_ending = ", stripped)";

Frame without_own_frame(const std::vector<Frame>& stack) {
  for (const Frame& frame : stack) {
    if (!frame.stand_in.empty()) return {frame.stand_in};
  }
  return stack.empty() ? Frame{"(threads too short to sample)"} : stack[0];
}

}  // namespace

std::string stripped_name(const std::string& file) {
  return '(' + os::file_name(file) + stripped_ending;
}

bool is_stripped_name(std::string_view name) { return name.ends_with(stripped_ending); }

void Profile::add(const std::vector<Frame>& stack, const Cost& cost) {
  const auto own = std::ranges::find_if(stack, &Frame::is_own);
  const Frame charged = own != stack.end() ? *own : without_own_frame(stack);
  Function& function = functions[charged.function];
  function.cost.add(cost);
  function.by_line[{charged.location.file, charged.location.line}] += cost.amount;
  total += cost.amount;

  // Of library code, the stack shows only the function that the user's code called directly.
  std::vector<std::string> shown;
  for (auto frame = stack.end(); frame != own;) {
    if ((--frame)->is_own && (shown.empty() || shown.back() != frame->function)) {
      shown.push_back(frame->function);
    }
  }
  if (own == stack.end()) shown.push_back(charged.function);
  if (own != stack.end() && own != stack.begin()) shown.push_back((own - 1)->function);
  if (shown.size() > deepest_shown) shown.erase(shown.begin(), shown.end() - deepest_shown);
  stacks[shown] += cost.amount;
}

void Profile::add(const Profile& other, double factor) {
  for (const auto& [name, function] : other.functions) {
    Function& sum = functions[name];
    sum.cost.add(function.cost, factor);
    for (const auto& [line, amount] : function.by_line) sum.by_line[line] += amount * factor;
  }
  for (const auto& [sink, cost] : other.sinks) sinks[sink].add(cost, factor);
  for (const auto& [stack, amount] : other.stacks) stacks[stack] += amount * factor;
  total += other.total * factor;
}

}  // namespace benchgate::explain
