// Numbers and units, to and from text, the same in every locale.
#pragma once

#include <chrono>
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

using Milliseconds = std::chrono::duration<double, std::milli>;

enum class Dimension { time, bytes, rate, other };

/// `scale` converts to the dimension's base: ms, bytes, or (things or bytes) per second.
struct Unit {
  Dimension dimension = Dimension::other;
  double scale = 1;
  /// The base unit's name: "ms", "B", "B/s", "req/s"; for `other`, the unit as written.
  std::string base;
};

/// Knows times (also per operation: "ns/op"), sizes and rates ("MB/s", "ops/ms").
/// Any other text is a unit of the dimension `other`.
Unit parse_unit(std::string_view text);

/// A cell such as "12.3ms", cut where its number ends. Commas stay with the number.
struct NumberAndUnit {
  std::string_view number;
  std::string_view unit;
};
NumberAndUnit cut_at_unit(std::string_view cell);

/// A number with its unit, such as "0.1ms" or "2 MiB". A bare 0 has no unit and fits any.
struct Quantity {
  double value = 0;
  std::string unit;

  /// The amount in `target`, or nothing when the two measure different things.
  [[nodiscard]] std::optional<double> in(std::string_view target) const;
};

// These throw an Error that says how to write the value.
Quantity parse_quantity(std::string_view text);
/// A quantity that must name its unit, unless it is 0.
Quantity parse_amount(std::string_view text);
/// "1" or "0".
bool parse_switch(std::string_view text);
Milliseconds parse_duration(std::string_view text);
/// A duration, where 0 means no limit.
Milliseconds parse_timeout(std::string_view text);
/// "10%", "10 %" and "0.1" are the same share. A bare number from 1 up is ambiguous.
double parse_share(std::string_view text);
long parse_whole_number(std::string_view text, long smallest);

}  // namespace benchgate
