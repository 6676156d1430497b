#include "model/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "model/text.h"

namespace benchgate {

int Results::count(Verdict verdict) const {
  return static_cast<int>(std::ranges::count(figures, verdict, &Figure::verdict));
}

int Results::exit_status() const {
  if (!problems.empty() || count(Verdict::error) > 0) return 2;
  const bool held = std::ranges::all_of(guards, &GuardResult::passed);
  return held && std::ranges::none_of(figures, &Figure::failed) ? 0 : 1;
}

void Results::append(Results other) {
  std::ranges::move(other.figures, std::back_inserter(figures));
  std::ranges::move(other.guards, std::back_inserter(guards));
  std::ranges::move(other.problems, std::back_inserter(problems));
  for (std::string& note : other.notes) {
    if (std::ranges::find(notes, note) == notes.end()) notes.push_back(std::move(note));
  }
}

std::string tally(const Results& results) {
  using enum Verdict;
  std::vector<std::string> counts;
  for (const Verdict verdict :
       {regressed, changed, error, ok, improved, accepted, new_figure, gone, unjudged}) {
    const int count = results.count(verdict);
    if (count > 0 || verdict == unjudged) {
      counts.push_back(fmt::format("{} {}", count, to_string(verdict)));
    }
  }
  std::string text = join(counts, ", ");
  const auto add = [&](std::ptrdiff_t count, std::string_view noun, std::string_view state) {
    if (count > 0) text += fmt::format("; {} {}{}{}", count, noun, count == 1 ? "" : "s", state);
  };
  const auto passed = std::ranges::count_if(results.guards, &GuardResult::passed);
  const auto skipped = std::ranges::count_if(results.guards, &GuardResult::skipped);
  add(std::ssize(results.guards) - passed, "guard", " failed");
  add(passed - skipped, "guard", " held");
  add(skipped, "guard", " skipped");
  add(std::ssize(results.problems), "problem", "");
  return text;
}

}  // namespace benchgate
