#include "model/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

#include "model/text.h"

namespace benchgate {

namespace {

constexpr std::string_view mode_names[] = {"check", "run", "save"};
constexpr std::string_view outcome_names[] = {"passed", "inconclusive", "failed"};

bool may_hide_a_red(const Figure& figure) {
  if (figure.verdict != Verdict::unjudged || figure.only_for_show()) return false;
  if (!figure.value) return figure.met_time_limit();
  if (!figure.baseline) return false;
  if (figure.has(Why::slower_with_own_files) || figure.has(Why::only_shared_code)) return true;
  const double before = *figure.baseline;
  const double candidate =
      figure.paired ? before + figure.paired->estimate * std::abs(before) : *figure.value;
  return excess(figure.metric, before, candidate, figure.limits) > 0;
}

template <typename T>
void append_new(std::vector<T> from, std::vector<T>& to) {
  for (T& item : from) {
    if (std::ranges::find(to, item) == to.end()) to.push_back(std::move(item));
  }
}

}  // namespace

std::string_view to_string(Mode mode) { return mode_names[static_cast<int>(mode)]; }
std::string_view to_string(RunOutcome outcome) { return outcome_names[static_cast<int>(outcome)]; }

std::optional<Mode> parse_mode(std::string_view text) {
  for (const Mode mode : {Mode::check, Mode::run, Mode::save}) {
    if (to_string(mode) == text) return mode;
  }
  return std::nullopt;
}

bool Origin::differ(const std::string& a, const std::string& b) {
  return !a.empty() && !b.empty() && a != b && lowercase(a) != lowercase(b);
}

std::string Origin::kind_in_words() const {
  return machine + (machine.empty() || config.empty() ? "" : "; ") + config;
}

RunOutcome Results::outcome() const {
  if (failed()) return RunOutcome::failed;
  if (mode.value_or(Mode::check) != Mode::check) return RunOutcome::passed;
  const bool compared = figures.empty()
                            ? std::ranges::any_of(guards, std::logical_not(), &GuardResult::skipped)
                            : std::ranges::any_of(figures, &Figure::passed);
  return compared && std::ranges::none_of(figures, may_hide_a_red) ? RunOutcome::passed
                                                                   : RunOutcome::inconclusive;
}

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
  append_new(std::move(other.gate_changes), gate_changes);
  append_new(std::move(other.notes), notes);
  std::ranges::transform(time_spent, other.time_spent, time_spent.begin(), std::plus());
}

std::string tally(const Results& results) {
  using enum Verdict;
  std::vector<std::string> counts;
  const auto unchanged = std::ranges::count_if(
      results.figures, [](const Figure& figure) { return figure.has(Why::unchanged); });
  for (const Verdict verdict :
       {regressed, changed, error, ok, improved, accepted, new_figure, gone, unjudged}) {
    // A rate that follows its time is no second regression.
    const auto count = std::ranges::count_if(results.figures, [&](const Figure& figure) {
      return figure.verdict == verdict && figure.failed() == figure.failed_by_itself() &&
             !figure.has(Why::unchanged);
    });
    if (verdict == unjudged && unchanged > 0)
      counts.push_back(fmt::format("{} unchanged", unchanged));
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
