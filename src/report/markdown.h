// A run as Markdown. Users' text stays text: no markup, link, mention or table cell gets through.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/results.h"

namespace benchgate::report {

/// In bytes. GitHub refuses a comment of more than 65,536 characters.
inline constexpr std::size_t max_markdown_bytes = 64000;

/// report.md: a one-line result, then failures and improvements, with the rest folded away.
/// What doesn't fit in `max_markdown_bytes` is left out, the least important first, and counted.
std::string format_markdown(const Results& results);

/// Words within a line or a table cell.
std::string markdown_text(std::string_view text);

/// A name, set as code.
std::string markdown_code(std::string_view text);

/// Lines, such as a program's output, as a block of their own.
std::string markdown_block(std::string_view text);

}  // namespace benchgate::report
