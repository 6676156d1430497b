// Numbers to and from text, the same in every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace benchgate {

/// A finite number that fills the whole text. A comma is never guessed at.
std::optional<double> parse_number(std::string_view text);

/// Why `parse_number` refused this text, with the cure.
std::string why_not_a_number(std::string_view text);

/// Plain decimals with at least four significant digits: 2.420, 0.04692, 12346.
std::string format_number(double value);

/// A share as a signed percentage: 0.123 gives "+12.3%".
std::string format_change(double share);

/// A share as a short percentage: 0.025 gives "2.5%".
std::string format_percent(double share);

}  // namespace benchgate
