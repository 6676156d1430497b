// The parts of a message that may hold a secret: a command's arguments, its environment and what
// it printed. The console shows them. JSON, JUnit and Markdown, which get published, never do.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace benchgate {

/// Wraps the text in two marks, which stay with it when it becomes part of a message or a reason.
std::string console_only(std::string_view text);

/// A command for a message: its program, and then its arguments as `console_only`.
std::string shown_command(const std::vector<std::string>& words);

/// The whole message, without the marks.
std::string for_console(std::string_view message);

/// The message with "[console only]" in place of each such part.
std::string for_publishing(std::string_view message);

}  // namespace benchgate
