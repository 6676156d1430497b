// Users' text in Markdown. It stays text: no markup, link, mention or table cell gets through.
#pragma once

#include <string>
#include <string_view>

namespace benchgate::report {

/// Words within a line or a table cell.
std::string markdown_text(std::string_view text);

/// A name, set as code.
std::string markdown_code(std::string_view text);

/// Lines, such as a program's output, as a block of their own.
std::string markdown_block(std::string_view text);

}  // namespace benchgate::report
