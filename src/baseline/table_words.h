// The lowest level of a baseline table: lines, and words that may be quoted.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.h"
#include "model/input_limits.h"
#include "model/text.h"

namespace benchgate::baseline {

inline constexpr std::size_t max_table_columns = 10'000;

/// Refuses a table that would take gigabytes to hold, before any of it is held.
void check_table_size(std::size_t rows, std::size_t columns);

/// Calls `visit(line, number)` for each trimmed line that isn't blank.
template <typename Visit>
void for_each_table_line(std::string_view text, std::string_view file, const Visit& visit) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    if (length > max_line_bytes) {
      fail_at(file, number, "the line is over the limit of {} MiB", max_line_bytes >> 20);
    }
    if (const std::string_view line = trim(text.substr(0, length)); !line.empty()) {
      visit(line, number);
    }
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

/// Takes the next word, with its quotes, off the front of `rest`. Empty at the end of the line
/// and at a comment. A quote counts at the start of a word and after `=`.
std::string_view take_word(std::string_view& rest);

/// The comment that follows the line's words, with its mark. Empty if there is none.
std::string_view comment_after_words(std::string_view line);

/// A word's text, with a space for each no-break space that is not escaped. A quote that is never
/// closed is an Error.
std::string unquote_word(std::string_view word);

/// The text as one word, quoted only when it must be.
std::string quote_word(std::string_view text);

/// `-`, `n/a` and the like.
bool means_absent(std::string_view cell);

bool is_name_heading(std::string_view heading);
/// The column of row names: the one that is headed so, else the first.
std::size_t find_name_column(const std::vector<std::string_view>& headings);

}  // namespace benchgate::baseline
