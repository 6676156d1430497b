#include "baseline/table_words.h"

#include <charconv>

namespace benchgate::baseline {
namespace {

constexpr std::string_view name_headings[] = {"program", "\"program\"", "row", "name", "benchmark"};

bool parts_words(char c) { return c == ' ' || c == '\t'; }

bool is_control_byte(char c) { return static_cast<unsigned char>(c) < ' ' || c == 0x7F; }

/// Reads the escape whose backslash is at `at`, and moves `at` to its last character.
char take_escape(std::string_view word, std::size_t& at) {
  const std::string_view rest = word.substr(at + 1);
  if (rest.starts_with('"') || rest.starts_with('\\')) return word[++at];
  unsigned byte = 0;
  if (rest.size() >= 3 && rest[0] == 'x' &&
      std::from_chars(rest.data() + 1, rest.data() + 3, byte, 16).ptr == rest.data() + 3) {
    at += 3;
    return static_cast<char>(byte);
  }
  return '\\';
}

}  // namespace

void check_table_size(std::size_t rows, std::size_t columns) {
  constexpr std::size_t max_cells = 5'000'000;
  if (columns > max_table_columns) {
    fail("the table is over the limit of {} columns", max_table_columns);
  }
  if (rows * columns > max_cells) fail("the table is over the limit of {} cells", max_cells);
}

std::string_view take_word(std::string_view& rest) {
  std::size_t start = 0;
  while (start < rest.size() && parts_words(rest[start])) ++start;
  if (start == rest.size() || rest[start] == '#') return rest = {};
  std::size_t end = start;
  for (; end < rest.size() && !parts_words(rest[end]); ++end) {
    if (rest[end] != '"' || (end != start && rest[end - 1] != '=')) continue;
    for (++end; end < rest.size() && rest[end] != '"'; ++end) {
      if (rest[end] == '\\') ++end;
    }
  }
  end = std::min(end, rest.size());
  const std::string_view word = rest.substr(start, end - start);
  rest.remove_prefix(end);
  return word;
}

std::string_view comment_after_words(std::string_view line) {
  if (line.find('#') == line.npos) return {};
  for (std::string_view rest = line; !take_word(rest).empty();) line = rest;
  return trim(line);
}

std::string unquote_word(std::string_view word) {
  if (has_no_break_space(word)) return unquote_word(with_plain_spaces(word));
  if (!word.starts_with('"')) return std::string(word);
  std::string text;
  std::size_t at = 1;
  for (; at < word.size() && word[at] != '"'; ++at) {
    text += word[at] == '\\' ? take_escape(word, at) : word[at];
  }
  if (at + 1 != word.size()) {
    fail("{} in {}", at == word.size() ? "the quote is never closed" : "text follows the quote",
         printable(word.substr(0, 60)));
  }
  return text;
}

std::string quote_word(std::string_view text) {
  const bool valid = valid_utf8(text) == text && !has_no_break_space(text);
  const auto special = [](char c) { return c == ' ' || c == '"' || is_control_byte(c); };
  // These would start a comment or look like a merge conflict's marker.
  const bool odd_start = text.empty() || std::string_view("#<=>|").find(text[0]) != text.npos;
  if (valid && !odd_start && std::ranges::none_of(text, special)) return std::string(text);
  std::string word = "\"";
  for (const char c : text) {
    if (is_control_byte(c) || (!valid && (c & 0x80) != 0)) {
      word += fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
      continue;
    }
    if (c == '"' || c == '\\') word += '\\';
    word += c;
  }
  return word += '"';
}

bool means_absent(std::string_view cell) {
  constexpr std::string_view words[] = {"",     "-",    "--", "\u2013", "\u2014", "n/a",
                                        "#n/a", "n.a.", "na", "null",   "none"};
  return std::ranges::count(words, lowercase(cell)) > 0;
}

bool is_name_heading(std::string_view heading) {
  return std::ranges::count(name_headings, lowercase(heading)) > 0;
}

std::size_t find_name_column(const std::vector<std::string_view>& headings) {
  for (const std::string_view name : name_headings) {
    for (std::size_t at = 0; at < headings.size(); ++at) {
      if (headings[at].size() == name.size() && lowercase(headings[at]) == name) return at;
    }
  }
  return 0;
}

}  // namespace benchgate::baseline
