// The options that `measure` and `compare` share with the keywords of the same names.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/source.h"

namespace CLI {
class App;
}

namespace benchgate::cli {

class TimingOptions {
 public:
  /// Adds the options of both commands.
  explicit TimingOptions(CLI::App& command);
  TimingOptions(const TimingOptions&) = delete;

  /// Adds `--max-time` for the keyword MAX_TIME, and so on.
  void add(const std::string& keyword, const char* type, const std::string& help);

  /// The sources of a benchmark with this row and command. Options beat BENCHGATE_ variables.
  [[nodiscard]] std::vector<Source> sources_for(const std::string& row,
                                                const std::vector<std::string>& words) const;

  bool json = false;

 private:
  CLI::App& command_;
  std::map<std::string, std::string> values_;
};

}  // namespace benchgate::cli
