#include "report/outcome.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text.h"

namespace benchgate::report {

std::string outcome_line(const Results& results) {
  return fmt::format("{}: {}", to_string(results.outcome()), tally(results));
}

std::string_view why_inconclusive(const Results& results) {
  if (std::ranges::none_of(results.figures, &Figure::passed)) return "nothing was compared";
  const auto got_no_time = [](const Figure& figure) {
    return !figure.value && std::ranges::any_of(figure.reasons, &Reason::is_time_limit);
  };
  return std::ranges::any_of(results.figures, got_no_time)
             ? "there was no time to measure a figure"
             : "an unjudged figure looks worse than its limit";
}

std::string short_commit(std::string_view commit, bool dirty) {
  return valid_utf8(commit.substr(0, 12)) + (dirty && !commit.empty() ? "-dirty" : "");
}

}  // namespace benchgate::report
