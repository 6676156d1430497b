#include "model/unit.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "model/error.h"
#include "model/text.h"

namespace benchgate {
namespace {

struct Spelling {
  std::string_view name;
  double scale;
};

constexpr Spelling time_spellings[] = {
    {"ms", 1},          {"ns", 1e-6}, {"us", 1e-3},    {"\u00B5s", 1e-3},    {"\xB5s", 1e-3},
    {"\u03BCs", 1e-3},  {"s", 1e3},   {"ps", 1e-9},    {"nsec", 1e-6},       {"usec", 1e-3},
    {"msec", 1},        {"sec", 1e3}, {"second", 1e3}, {"nanosecond", 1e-6}, {"microsecond", 1e-3},
    {"millisecond", 1}, {"min", 6e4}, {"minute", 6e4}, {"h", 3.6e6},         {"hour", 3.6e6}};

constexpr Spelling size_spellings[] = {{"b", 1},          {"byte", 1},      {"kb", 1e3},
                                       {"mb", 1e6},       {"gb", 1e9},      {"kib", 0x1p10},
                                       {"mib", 0x1p20},   {"gib", 0x1p30},  {"kilobyte", 1e3},
                                       {"megabyte", 1e6}, {"gigabyte", 1e9}};

std::optional<double> scale_of(std::span<const Spelling> spellings, std::string_view text) {
  std::string name = lowercase(trim(text));
  if (name.ends_with('.')) name.pop_back();
  if (name.size() > 3 && name.ends_with('s')) name.pop_back();
  for (const Spelling& spelling : spellings) {
    if (spelling.name == name) return spelling.scale;
  }
  return std::nullopt;
}

double setting_number(std::string_view text) {
  const auto number = parse_number(text);
  if (!number) throw Error(why_not_a_number(trim(text)));
  if (*number < 0) fail("'{}' is negative", trim(text));
  return *number;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, status] = std::from_chars(text.data(), end, value);
  if (status != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string why_not_a_number(std::string_view text) {
  const std::string shown = printable(text.substr(0, 60));
  if (text.find(',') == std::string_view::npos) return fmt::format("'{}' is not a number", shown);
  return fmt::format(
      "'{}' has a comma, which could mark decimals or thousands; write a decimal point and no "
      "separators",
      shown);
}

std::string format_number(double value) {
  if (value == 0) return "0";
  const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(value))));
  if (magnitude < -12 || magnitude > 17) return fmt::format("{:.3e}", value);
  return fmt::format("{:.{}f}", value, std::max(0, 3 - magnitude));
}

std::string format_change(double share) {
  const bool tiny = share != 0 && std::abs(share) < 0.001;
  return fmt::format("{:+.{}f}%", share == 0 ? 0.0 : share * 100, tiny ? 2 : 1);
}

std::string format_percent(double share) { return fmt::format("{:.6g}%", share * 100); }

Unit parse_unit(std::string_view text) {
  text = trim(text);
  const std::size_t slash = text.find('/');
  const std::string_view amount = trim(text.substr(0, slash));
  const auto period =
      slash == text.npos ? std::nullopt : scale_of(time_spellings, text.substr(slash + 1));
  if (const auto scale = scale_of(time_spellings, amount); scale && !period) {
    return {Dimension::time, *scale, "ms"};
  }
  const auto size = scale_of(size_spellings, amount);
  if (period) {
    return {Dimension::rate, size.value_or(1) * 1e3 / *period,
            std::string(size ? "B" : amount) + "/s"};
  }
  if (size) return {Dimension::bytes, *size, "B"};
  return {Dimension::other, 1, std::string(text)};
}

std::optional<double> Quantity::in(std::string_view target) const {
  if (unit == target || (value == 0 && unit.empty())) return value;
  const Unit from = parse_unit(unit);
  const Unit to = parse_unit(target);
  if (from.base != to.base) return std::nullopt;
  return value * from.scale / to.scale;
}

NumberAndUnit cut_at_unit(std::string_view cell) {
  cell = trim(cell);
  std::size_t end = std::min(cell.find_first_not_of("0123456789.,+-"), cell.size());
  if (end > 0 && end < cell.size() && (cell[end] == 'e' || cell[end] == 'E')) {
    const std::size_t after =
        std::min(cell.find_first_not_of("0123456789+-", end + 1), cell.size());
    if (after > end + 1) end = after;
  }
  return {cell.substr(0, end), trim(cell.substr(end))};
}

Quantity parse_quantity(std::string_view text) {
  const auto [number, unit] = cut_at_unit(text);
  if (number.empty() && !unit.empty()) throw Error(why_not_a_number(unit));
  return {setting_number(number), std::string(unit)};
}

Quantity parse_amount(std::string_view text) {
  Quantity amount = parse_quantity(text);
  if (amount.unit.empty() && amount.value != 0) {
    fail("'{0}' is ambiguous: write its unit, as in {0}ms", trim(text));
  }
  return amount;
}

bool parse_switch(std::string_view text) {
  text = trim(text);
  if (text != "0" && text != "1") fail("'{}' is neither 0 nor 1", text);
  return text == "1";
}

Milliseconds parse_duration(std::string_view text) {
  const Quantity quantity = parse_quantity(text);
  if (const auto milliseconds = quantity.in("ms")) return Milliseconds(*milliseconds);
  if (quantity.unit.empty()) fail("'{0}' is ambiguous: write {0}s or {0}ms", trim(text));
  fail("'{}' is not a duration: use ns, us, ms, s, min or h", text);
}

Milliseconds parse_timeout(std::string_view text) {
  const Milliseconds limit = parse_duration(text);
  return limit.count() == 0 ? std::chrono::years(1) : limit;
}

double parse_share(std::string_view text) {
  text = trim(text);
  if (text.ends_with('%')) return setting_number(text.substr(0, text.size() - 1)) / 100;
  const double share = setting_number(text);
  if (share >= 1) fail("'{0}' is ambiguous: write {0}% or a fraction such as 0.1", text);
  return share;
}

long parse_whole_number(std::string_view text, long smallest) {
  const double number = setting_number(text);
  if (number != std::floor(number) || number < static_cast<double>(smallest) || number > 1e15) {
    fail("'{}' is not a whole number from {} up", trim(text), smallest);
  }
  return static_cast<long>(number);
}

}  // namespace benchgate
