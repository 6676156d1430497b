#pragma once

#include <cstddef>
#include <string>

#include "model/results.h"

namespace benchgate::report {

/// In bytes. GitHub refuses a comment of more than 65,536 characters.
inline constexpr std::size_t max_markdown_bytes = 64000;

/// report.md: a one-line result, then failures and improvements, with the rest folded away.
/// What doesn't fit in `max_markdown_bytes` is left out, the least important first, and counted.
std::string format_markdown(const Results& results);

}  // namespace benchgate::report
