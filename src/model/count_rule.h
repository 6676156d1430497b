#pragma once

#include <string>
#include <vector>

namespace benchgate {

/// What to count in a program's output or in a file, in the user's own words.
struct CountRule {
  std::string pattern;             ///< COUNT <regex>
  std::string expect;              ///< EXPECT <regex>
  std::string json;                ///< COUNT_JSON <key>=<value>
  std::string header;              ///< HEADER <key>=<value>
  std::string preset;              ///< PRESET <name>
  std::vector<std::string> where;  ///< WHERE <field>=<regex>
  std::vector<std::string> mark;   ///< MARK <field>=<regex>
  std::string run_length;          ///< RUN_LENGTH: "6" or "6+"
  std::string group_by;            ///< GROUP_BY <field>
  std::vector<std::string> show;   ///< SHOW <label>=<regex>

  /// Whether the pattern is a trace's line format, which some line must then match.
  [[nodiscard]] bool scans() const {
    return !(preset.empty() && where.empty() && mark.empty() && run_length.empty() &&
             group_by.empty());
  }
  [[nodiscard]] bool empty() const { return *this == CountRule{}; }
  bool operator==(const CountRule&) const = default;
};

}  // namespace benchgate
