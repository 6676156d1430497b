// Text as people and programs write it: encodings, colour codes, lines and globs.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace benchgate {

inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// Takes a text piece by piece, so that a long one is never held whole.
using TextSink = std::function<void(std::string_view)>;
/// The size of a piece for a TextSink: enough to be worth a write to a file.
inline constexpr std::size_t text_piece_bytes = 1 << 16;
TextSink appending_to(std::string& text);

/// UTF-8 with "\n" line ends. The bytes are UTF-16 only when its byte-order mark leads them.
std::string decode_text(std::string bytes);

/// The text without terminal escape sequences.
std::string strip_colour(std::string_view text);

/// The text with U+FFFD for each byte that is not valid UTF-8.
std::string valid_utf8(std::string_view text);

/// Valid UTF-8 that is safe in XML and on a terminal: tab and newline are its only controls.
std::string printable(std::string_view text);

/// Code points, which is near enough to columns for aligning a table.
std::size_t display_width(std::string_view text);

/// Where the character starts that holds the byte at `offset`.
std::size_t character_start(std::string_view text, std::size_t offset);

/// No-break spaces come with text that was pasted from a web page, and look like spaces.
bool has_no_break_space(std::string_view text);
std::string with_plain_spaces(std::string_view text);

bool is_ascii(std::string_view text);

/// One spelling for names that look the same: with plain spaces, and with accents composed.
std::string plain_name(std::string_view name);

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// With a backslash before each of the `special` characters.
std::string with_backslashes(std::string_view text, std::string_view special);
/// `words` has a space before and after each: " A B ".
bool is_one_of(const std::string& word, std::string_view words);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "a, b, c and 7 more". `count` is that of the whole list, if `names` holds only its start.
std::string first_few(std::vector<std::string> names, std::size_t count = 0);

/// Every part, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The line, from 1, that holds the byte at `offset`.
std::size_t line_at(std::string_view text, std::size_t offset);

/// `*` matches any run of characters, `/` included, `?` any one, and `\` makes the next literal.
bool glob_matches(std::string_view glob, std::string_view text);
bool any_glob_matches(const std::vector<std::string>& globs, std::string_view text);
/// The glob that matches this name alone.
std::string literal_glob(std::string_view name);

/// Words apart by white space, with a shell's quotes and backslashes but no expansion.
std::vector<std::string> split_words(std::string_view line);

/// A shell would act on these words, but Benchgate passes them on as plain arguments.
inline constexpr std::string_view shell_operators[] = {"|", ">", "<", "&&"};

/// The words as a line that a shell would read back.
std::string shell_line(const std::vector<std::string>& words);

/// Turns bytes into UTF-8 as they arrive. They are UTF-16 only when its byte-order mark leads them;
/// any others pass as they are. The mark is dropped.
class TextDecoder {
 public:
  /// The text that is complete so far. It is valid until the next call, and while `chunk` is.
  std::string_view feed(std::string_view chunk);
  /// Gives the bytes that `feed` held back because they could have started a byte-order mark.
  std::string finish();

 private:
  std::string_view convert();

  bool decided_ = false;
  /// Null for UTF-8.
  std::shared_ptr<void> converter_;
  std::string waiting_;
  std::string text_;
};

}  // namespace benchgate
