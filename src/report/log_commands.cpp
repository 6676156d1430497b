#include "report/log_commands.h"

#include <fmt/format.h>

#include <array>

#include "model/text.h"

namespace benchgate::report {
namespace {

bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// GitHub's "::name" counts after any Unicode white space at a line's start. "std::sort" doesn't.
bool is_workflow_command(std::string_view before, std::string_view rest) {
  return rest.size() > 2 && rest.starts_with("::") && is_ascii_letter(rest[2]) &&
         (before.empty() || before.back() <= ' ' || before.back() > '~');
}

/// GitHub's and Azure's "##[", Azure's "##vso[" and TeamCity's "##teamcity[", anywhere in a line.
bool ends_with_service_name(std::string_view text) {
  while (!text.empty() && is_ascii_letter(text.back())) text.remove_suffix(1);
  return text.ends_with("##");
}

/// Whether a command is broken by changing the first character of `rest`.
bool breaks_a_command(std::string_view before, std::string_view rest) {
  switch (rest[0]) {
    case ':':  // With the section markers of GitLab and Travis
      return is_workflow_command(before, rest) || before.ends_with("section_start") ||
             before.ends_with("section_end") || before.ends_with("travis_fold") ||
             before.ends_with("travis_time");
    case '[': return ends_with_service_name(before);
    case '|': return before.ends_with("[[ATTACHMENT");  // Jenkins and GitLab
    case 'C': return before.ends_with('<') && rest.starts_with("CTest");
    case 'D': return before.ends_with('<') && rest.starts_with("DartMeasurement");
    case 'O': return before.ends_with("CTEST_FULL_") && rest.starts_with("OUTPUT");
    default: return false;
  }
}

/// The characters that `breaks_a_command` looks at. A listed trace can be gigabytes of others.
constexpr auto worth_a_look = [] {
  std::array<bool, 256> table{};
  for (const unsigned char c : std::string_view(":[|CDO")) table[c] = true;
  return table;
}();

template <typename Respell>
std::string with_commands_broken(std::string_view text, const Respell& respell) {
  std::string out;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!worth_a_look[static_cast<unsigned char>(text[at])]) continue;
    if (!breaks_a_command(text.substr(0, at), text.substr(at))) continue;
    out.append(text.substr(copied, at - copied)).append(respell(text[at]));
    copied = at + 1;
  }
  out.append(text.substr(copied));
  return out;
}

std::string measurement_name(const Figure& figure) {
  std::string name;
  for (const char c : printable(figure.name())) {
    const bool special = std::string_view("&<>\"[\t\n").find(c) != std::string_view::npos;
    name += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return name;
}

}  // namespace

std::string without_log_commands(std::string_view text) {
  return with_commands_broken(text, [](char c) { return std::string{'\\', c}; });
}

std::string json_without_log_commands(std::string_view json) {
  return with_commands_broken(json, [](int c) { return fmt::format("\\u{:04x}", c); });
}

std::string ctest_measurements(const Results& results) {
  std::string text;
  for (const Figure& figure : results.figures) {
    if (!figure.value) continue;
    text +=
        fmt::format("<CTestMeasurement type=\"numeric/double\" name=\"{}\">{}</CTestMeasurement>\n",
                    measurement_name(figure), figure.show(figure.value));
  }
  return text;
}

}  // namespace benchgate::report
