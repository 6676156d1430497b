#include "model/text.h"

#include <algorithm>

#include "model/error.h"

namespace benchgate {
namespace {

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

void append_utf8(std::string& out, char32_t point) {
  const int tail = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  constexpr unsigned lead[] = {0x00, 0xC0, 0xE0, 0xF0};
  out += static_cast<char>(lead[tail] | (point >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((point >> (6 * i)) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool little_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return little_endian ? first | second << 8 : first << 8 | second;
  };
  std::string out;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t point = unit(at);
    if (point >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      point = 0x10000 + ((point & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    append_utf8(out, point >> 11 == 0x1B ? 0xFFFD : point);
  }
  return out;
}

/// The length of the UTF-8 sequence that starts `text`, or 0 when it is not valid.
std::size_t sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  char32_t point = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xC0) != 0x80) return 0;
    point = point << 6 | (text[i] & 0x3F);
  }
  constexpr char32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  return point < smallest[length] || point > 0x10FFFF || point >> 11 == 0x1B ? 0 : length;
}

bool is_white_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

std::string decode_text(std::string bytes) {
  // Without a mark, UTF-16 still shows by the zero beside each ASCII character.
  const auto zero_at = [&](std::size_t at) { return bytes.size() >= 4 && bytes[at] == '\0'; };
  if (bytes.starts_with("\xFF\xFE") || (zero_at(1) && zero_at(3) && !zero_at(0))) {
    bytes = from_utf16(bytes, true);
  } else if (bytes.starts_with("\xFE\xFF") || (zero_at(0) && zero_at(2) && !zero_at(1))) {
    bytes = from_utf16(bytes, false);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  std::size_t kept = bytes.find('\r');
  if (kept == std::string::npos) return bytes;
  for (std::size_t at = kept; at < bytes.size(); ++at) {
    if (bytes[at] == '\r' && bytes[at + 1] == '\n') continue;
    bytes[kept++] = bytes[at] == '\r' ? '\n' : bytes[at];
  }
  bytes.resize(kept);
  return bytes;
}

std::string strip_colour(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  for (std::size_t escape = 0; (escape = text.find("\x1B[")) != std::string_view::npos;) {
    out += text.substr(0, escape);
    std::size_t end = escape + 2;
    while (end < text.size() && text[end] >= ' ' && text[end] <= '?') ++end;
    if (end < text.size() && text[end] >= '@' && text[end] <= '~') ++end;
    text.remove_prefix(end);
  }
  return out += text;
}

std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return std::string(text);
  std::string out;
  while (!text.empty()) {
    const std::size_t length = sequence_length(text);
    out += length == 0 ? replacement_character : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return out;
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  std::string out;
  for (const char c : valid_utf8(strip_colour(text))) {
    const bool control =
        (static_cast<unsigned char>(c) < ' ' || c == 0x7F) && c != '\t' && c != '\n';
    if (!control) {
      out += c;
    } else if (c != '\r') {
      out += replacement_character;
    }
    if (out.ends_with("\xEF\xBF\xBE") || out.ends_with("\xEF\xBF\xBF")) out.back() = '\xBD';
  }
  return out;
}

std::size_t display_width(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_white_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_white_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowercase(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return out;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string out;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    out.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return out += text;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string out;
  for (const std::string& part : parts) {
    if (&part != parts.data()) out += separator;
    out += part;
  }
  return out;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

bool glob_matches(std::string_view glob, std::string_view text) {
  // Only the latest `*` ever needs to take more text, which keeps the effort quadratic at worst.
  std::size_t g = 0;
  std::size_t t = 0;
  std::size_t after_star = std::string_view::npos;
  std::size_t star_end = 0;
  while (t < text.size()) {
    const std::size_t literal = g + (g + 1 < glob.size() && glob[g] == '\\' ? 1 : 0);
    if (g < glob.size() && glob[g] == '*') {
      after_star = ++g;
      star_end = t;
    } else if (g < glob.size() && glob[g] == '?') {
      ++g;
      t += std::max<std::size_t>(sequence_length(text.substr(t)), 1);
    } else if (g < glob.size() && glob[literal] == text[t]) {
      g = literal + 1;
      ++t;
    } else if (after_star != std::string_view::npos) {
      g = after_star;
      t = ++star_end;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', g) == std::string_view::npos;
}

bool any_glob_matches(const std::vector<std::string>& globs, std::string_view text) {
  return std::ranges::any_of(globs, [&](const auto& glob) { return glob_matches(glob, text); });
}

std::string literal_glob(std::string_view name) {
  return replace_all(replace_all(replace_all(name, "\\", "\\\\"), "*", "\\*"), "?", "\\?");
}

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (quote == 0 && is_white_space(c)) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    const char next = at + 1 < line.size() ? line[at + 1] : '\0';
    if (c == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
      words.back() += line[++at];
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) fail("the quote {} is never closed in: {}", quote, line);
  return words;
}

std::string shell_line(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const bool plain =
        !word.empty() && word.find_first_of(" \t\n'\"\\$`&|;<>()*?[]#~!") == word.npos;
    quoted.push_back(plain ? word : fmt::format("'{}'", replace_all(word, "'", "'\\''")));
  }
  return join(quoted, " ");
}

}  // namespace benchgate
