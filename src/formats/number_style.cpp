#include "formats/number_style.h"

#include <algorithm>

#include <set>

#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::formats {
namespace {

/// Locales differ in which space or apostrophe they write, and people can't see the difference.
std::vector<std::string_view> separators_like(std::string_view stated) {
  if (stated.empty()) return {};
  const std::vector<std::string_view> kinds[] = {
      {","}, {"."}, {"_"}, {"'", "\u2019"}, {" ", "\u00A0", "\u202F"}};
  for (const auto& kind : kinds) {
    if (std::ranges::count(kind, stated) > 0) return kind;
  }
  fail("THOUSANDS_SEPARATOR '{}' is none of , . ' _ a space and a no-break space",
       printable(stated));
}

/// Spaces and underscores also part cells and names, so they join only groups of three digits.
std::string whole_number_pattern(const std::vector<std::string_view>& separators,
                                 bool commas_part_cells) {
  const std::string_view stated = separators.empty() ? "" : separators[0];
  const bool has_commas = !commas_part_cells || stated == "," || stated == ".";
  return fmt::format(R"((?:(?<![\w.])[0-9]{{1,3}}(?:[_{}][0-9]{{3}}(?![0-9]))+|[0-9]+))"
                     R"((?:(?:[.'{}]|\xC2\xA0|\xE2\x80[\xAF\x99])[0-9]+)*+(?:[eE][-+]?[0-9]+)?)",
                     stated == " " ? " " : "", has_commas ? "," : "");
}

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

bool seems_grouped(std::string_view text) {
  return Pattern(R"([0-9](?:[,'_ ]|\xC2\xA0|\xE2\x80[\xAF\x99]|\.[0-9]{3}\.)[0-9])").search(text);
}

}  // namespace

NumberStyle::NumberStyle(std::string_view separator, bool commas_part_cells)
    : separators_(separators_like(separator)),
      number_(whole_number_pattern(separators_, commas_part_cells)) {}

void NumberStyle::refuse_part(std::string_view line, std::string_view cell) {
  for (std::string_view rest = line; number_.search(rest);) {
    const std::string_view whole = number_.group(0).value_or(rest);
    rest = {whole.end(), rest.end()};
    if (whole.end() <= cell.begin()) continue;
    if (whole.begin() >= cell.end() || (whole.begin() >= cell.begin() && whole.end() <= cell.end()))
      return;
    const bool unstated = separators_.empty() && seems_grouped(whole);
    if (unstated && whole.find(',') != whole.npos) throw Error(why_unread(whole));
    fail("the pattern takes only '{}' of the number '{}'{}", cell, whole,
         unstated ? "; take all of it, and state its THOUSANDS_SEPARATOR" : "");
  }
}

std::size_t NumberStyle::separator_at(std::string_view text) const {
  for (const std::string_view separator : separators_) {
    if (text.starts_with(separator) && leading_digits(text.substr(separator.size())) > 0) {
      return separator.size();
    }
  }
  return 0;
}

std::string NumberStyle::plain(std::string_view cell) const {
  if (separators_.empty()) return std::string(cell);
  const std::size_t sign = cell.starts_with('-') || cell.starts_with('+') ? 1 : 0;
  const std::size_t first = leading_digits(cell.substr(sign));
  std::string number(cell.substr(0, sign + first));
  std::string_view rest = cell.substr(number.size());
  const bool may_lead = first >= 1 && first <= 3 && cell[sign] != '0';
  while (const std::size_t length = separator_at(rest)) {
    rest.remove_prefix(length);
    if (!may_lead || leading_digits(rest) != 3) {
      fail("'{}' is not in groups of three digits, as THOUSANDS_SEPARATOR '{}' needs",
           printable(cell.substr(0, 60)), separators_[0]);
    }
    number += rest.substr(0, 3);
    rest.remove_prefix(3);
  }
  if (separators_[0] == "." && rest.starts_with(',')) {
    number += '.';
    rest.remove_prefix(1);
  }
  return number + with_plain_spaces(rest);
}

std::string NumberStyle::why_unread(std::string_view cell) const {
  const std::string shown = printable(cell.substr(0, 60));
  if (!separators_.empty()) {
    return fmt::format("'{}' is not a number with THOUSANDS_SEPARATOR '{}'", shown, separators_[0]);
  }
  if (!seems_grouped(cell)) return why_not_a_number(cell);
  if (cell.find(',') == cell.npos) {
    return fmt::format(
        "'{}' is not a number; state what parts its thousands with "
        "THOUSANDS_SEPARATOR",
        shown);
  }
  return fmt::format(
      R"('{}' has a comma, which could mark decimals or thousands; say which with )"
      R"(THOUSANDS_SEPARATOR "," for 1,234.5 or THOUSANDS_SEPARATOR "." for 1.234,5)",
      shown);
}

std::string OneWayNumbers::plain(const std::string& cell) const {
  const auto in_style = [](const NumberStyle& style, const std::string& text) {
    try {
      return std::optional(style.plain(text));
    } catch (const Error&) {
      return std::optional<std::string>();
    }
  };
  if (parse_number(cell)) return cell;
  std::string joined = in_style(spaces_, cell).value_or(cell);
  // A point is a decimal point wherever it can be one.
  if (parse_number(cut_at_unit(joined).number)) return joined;
  std::set<std::string> readings;
  for (const NumberStyle* const style : {&commas_, &points_}) {
    const auto reading = in_style(*style, joined);
    if (reading && parse_number(cut_at_unit(*reading).number)) readings.insert(*reading);
  }
  return readings.size() == 1 ? *readings.begin() : cell;
}

}  // namespace benchgate::formats
