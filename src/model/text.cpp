#include "model/text.h"

#include <iconv.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>
#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "model/console_only.h"
#include "model/error.h"

namespace benchgate {
namespace {

/// The length of the UTF-8 sequence that starts `text`, or 0 when it is not valid.
std::size_t sequence_length(std::string_view text) {
  struct {
    void Put(char /*c*/) {}
  } nowhere;
  rapidjson::MemoryStream bytes(text.data(), text.size());
  return rapidjson::UTF8<>::Validate(bytes, nowhere) ? bytes.Tell() : 0;
}

/// A byte that is not valid UTF-8 counts as a character.
std::size_t character_length(std::string_view text) {
  return std::max<std::size_t>(sequence_length(text), 1);
}

bool is_white_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

TextSink appending_to(std::string& text) {
  return [&text](std::string_view piece) { text += piece; };
}

std::string decode_text(std::string bytes) {
  // No byte-order mark starts with an ASCII byte, so such a text is spared the decoder's copy.
  if (!is_ascii(std::string_view(bytes).substr(0, 1))) {
    TextDecoder decoder;
    bytes = decoder.feed(bytes);
    bytes += decoder.finish();
  }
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
  if (is_ascii(text)) return std::string(text);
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
  if (is_ascii(text)) return text.size();
  std::size_t width = 0;
  for (; !text.empty(); ++width) text.remove_prefix(character_length(text));
  return width;
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  constexpr std::size_t longest_character = 4;
  for (std::size_t back = 1; back < longest_character && back <= offset; ++back) {
    if (character_length(text.substr(offset - back)) > back) return offset - back;
  }
  return offset;
}

bool has_no_break_space(std::string_view text) {
  return text.find("\u00A0") != text.npos || text.find("\u202F") != text.npos;
}

std::string with_plain_spaces(std::string_view text) {
  if (!has_no_break_space(text)) return std::string(text);
  return replace_all(replace_all(text, "\u00A0", " "), "\u202F", " ");
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

std::string plain_name(std::string_view name) {
  if (is_ascii(name)) return std::string(name);
  const std::string valid = valid_utf8(with_plain_spaces(name));
  utf8proc_uint8_t* composed = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()),
                                 std::ssize(valid), &composed, UTF8PROC_COMPOSE);
  if (size < 0) throw std::bad_alloc();
  std::string plain(composed, composed + size);
  std::free(composed);
  return plain;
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

bool is_one_of(const std::string& word, std::string_view words) {
  return words.find(' ' + word + ' ') != words.npos;
}

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != special.npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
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

std::string first_few(std::vector<std::string> names, std::size_t count) {
  constexpr std::size_t most = 10;
  count = std::max(count, names.size());
  names.resize(std::min(names.size(), most));
  return join(names, ", ") +
         (count > names.size() ? fmt::format(" and {} more", count - names.size()) : "");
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
      t += character_length(text.substr(t));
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

std::string literal_glob(std::string_view name) { return with_backslashes(name, "\\*?"); }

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
  if (quote != 0) fail("the quote {} is never closed in: {}", quote, console_only(line));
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

std::string_view TextDecoder::feed(std::string_view chunk) {
  if (decided_ && !converter_) return chunk;
  waiting_ += chunk;
  if (converter_) return convert();
  using namespace std::string_view_literals;
  constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
  for (const std::string_view mark : {utf8_mark, "\xFF\xFE"sv, "\xFE\xFF"sv}) {
    if (waiting_.size() < mark.size() && mark.starts_with(waiting_)) return {};
  }
  decided_ = true;
  if (!waiting_.starts_with("\xFF\xFE") && !waiting_.starts_with("\xFE\xFF")) {
    text_ = std::exchange(waiting_, {});
    return std::string_view(text_).substr(text_.starts_with(utf8_mark) ? utf8_mark.size() : 0);
  }
  // iconv takes the byte order from the mark.
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) fail("this system can't read UTF-16");
  converter_ = {converter, [](void* handle) { iconv_close(static_cast<iconv_t>(handle)); }};
  return convert();
}

std::string TextDecoder::finish() { return decided_ ? "" : std::exchange(waiting_, {}); }

std::string_view TextDecoder::convert() {
  // Two bytes of UTF-16 give at most three of UTF-8.
  text_.resize(waiting_.size() / 2 * 3);
  char* in = waiting_.data();
  char* out = text_.data();
  std::size_t in_left = waiting_.size();
  std::size_t out_left = text_.size();
  while (iconv(static_cast<iconv_t>(converter_.get()), &in, &in_left, &out, &out_left) ==
             SIZE_MAX &&
         errno == EILSEQ) {
    // Replace half a surrogate pair, which iconv refuses.
    in += 2;
    in_left -= 2;
    out += replacement_character.copy(out, out_left);
    out_left -= replacement_character.size();
  }
  waiting_.erase(0, waiting_.size() - in_left);
  return {text_.data(), out};
}

}  // namespace benchgate
