#include "formats/harness.h"

#include <algorithm>
#include <unordered_set>

#include "formats/readers.h"
#include "model/text.h"

namespace benchgate::formats {
namespace {

Harness::Words visible_lines(std::string_view bytes) {
  Harness::Words lines;
  ToolOutput(bytes, "the list of cases").each_line([&](std::string_view line, std::size_t) {
    if (!trim(line).empty()) lines.emplace_back(line);
  });
  return lines;
}

}  // namespace

Harness::Words Harness::followed_by(Words command, const Words& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

Harness::Words Harness::empty_listing(Words command) const {
  return listing(only_case(std::move(command), "benchgate lists no case", {}));
}

Harness::Words Harness::names_in(std::string_view listing, std::string_view empty_listing) const {
  // A program prints the same number of lines around any list, though a time in them may change.
  Words lines = visible_lines(listing);
  const Words chatter = visible_lines(empty_listing);
  if (chatter.size() > lines.size()) return {};
  const auto after = std::mismatch(chatter.rbegin(), chatter.rend(), lines.rbegin()).first;
  lines.resize(lines.size() - (after - chatter.rbegin()));
  lines.erase(lines.begin(), lines.begin() + (chatter.rend() - after));
  return lines;
}

Harness::Words Harness::cases_in(std::string_view listing, std::string_view empty_listing) const {
  std::unordered_set<std::string> seen;
  Words names = names_in(listing, empty_listing);
  std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
  return names;
}

}  // namespace benchgate::formats
