#include "model/console_only.h"

#include "model/text.h"

namespace benchgate {
namespace {

// Unicode keeps these noncharacters for a program's internal use.
constexpr std::string_view opening_mark = "\uFDD0";
constexpr std::string_view closing_mark = "\uFDD1";

}  // namespace

std::string console_only(std::string_view text) {
  if (text.empty()) return "";
  // A closing mark within the text would publish the rest. Removing one may form another.
  std::string inner(text);
  while (inner.find(opening_mark) != inner.npos || inner.find(closing_mark) != inner.npos) {
    inner = for_console(inner);
  }
  return std::string(opening_mark).append(inner).append(closing_mark);
}

std::string shown_command(const std::vector<std::string>& words) {
  if (words.size() < 2) return shell_line(words);
  return shell_line({words[0]}) + ' ' + console_only(shell_line({words.begin() + 1, words.end()}));
}

std::string for_console(std::string_view message) {
  return replace_all(replace_all(message, opening_mark, ""), closing_mark, "");
}

std::string for_publishing(std::string_view message) {
  std::string text;
  for (std::size_t start = 0; (start = message.find(opening_mark)) != message.npos;) {
    text.append(message.substr(0, start)).append("[console only]");
    const std::size_t end = message.find(closing_mark, start);
    // A message that was cut short may have lost its closing mark.
    if (end == message.npos) return text;
    message.remove_prefix(end + closing_mark.size());
  }
  return text += message;
}

}  // namespace benchgate
