#include "report/markdown_text.h"

#include <fmt/format.h>

#include <cctype>

#include "model/console_only.h"
#include "model/text.h"

namespace benchgate::report {
namespace {

constexpr std::size_t longest_inline_text = 300;
constexpr std::size_t longest_block_text = 2000;

/// Keeps both ends, because names differ at their end and a program's last words say why it died.
std::string abridged(std::string_view raw, std::size_t longest) {
  std::string text = printable(for_publishing(raw));
  if (text.size() <= longest) return text;
  return text.substr(0, character_start(text, longest / 2)) + " … " +
         text.substr(character_start(text, text.size() - longest / 2));
}

std::string with_entities(std::string_view text, std::string_view special) {
  std::string out;
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool within_word = c == '_' && at > 0 && is_letter(at - 1) && is_letter(at + 1);
    if (within_word || special.find(c) == special.npos) {
      out += c;
    } else {
      out += c == '<'   ? "&lt;"
             : c == '>' ? "&gt;"
             : c == '&' ? "&amp;"
                        : fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return out;
}

std::string one_line(std::string_view text) {
  return replace_all(replace_all(abridged(text, longest_inline_text), "\n", " "), "\t", " ");
}

constexpr std::string_view markup_characters = "<>&|`\\[]*_~$!#@:";

bool would_become_a_link(std::string_view text) {
  // Hosts link mentions, issue numbers and addresses after rendering, everywhere but in code.
  return text.find_first_of("@#") != text.npos || text.find("://") != text.npos ||
         text.find("www.") != text.npos;
}

}  // namespace

std::string markdown_text(std::string_view text) {
  if (would_become_a_link(text)) return markdown_code(text);
  return with_entities(one_line(text), markup_characters);
}

std::string markdown_code(std::string_view text) {
  const std::string line = one_line(text);
  if (trim(line).empty()) return "";
  if (line.find_first_of("<>&|`\\[]") == line.npos) return '`' + line + '`';
  return "<code>" + replace_all(with_entities(line, markup_characters), "www.", "www&#46;") +
         "</code>";
}

std::string markdown_block(std::string_view text) {
  const std::string lines = with_entities(abridged(trim(text), longest_block_text), "<>&`[]");
  // A job may print report.md, and GitHub obeys a line of its log that starts with "::".
  return "<pre>" + replace_all(lines, "::", "&#58;:") + "</pre>\n\n";
}

}  // namespace benchgate::report
