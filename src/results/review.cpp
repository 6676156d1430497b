#include "results/review.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text.h"

namespace benchgate::results {
namespace {

using Gated = std::vector<const Figure*>;

std::ptrdiff_t count_with(const Gated& figures, std::initializer_list<Why> causes) {
  return std::ranges::count_if(figures, [&](const Figure* figure) {
    return figure->verdict == Verdict::unjudged &&
           std::ranges::any_of(causes, [&](Why why) { return figure->has(why); });
  });
}

std::string why_nothing_compared(const Gated& figures, const OtherSide& other) {
  if (count_with(figures, {Why::reference_failed}) > 0) {
    return "the reference's programs failed\nit builds only the targets that benchmarks name or "
           "list in DEPENDS";
  }
  if (count_with(figures, {Why::no_history}) > 0)
    return other.title + " has no run from this kind of machine";
  if (count_with(figures, {Why::other_method, Why::other_unit, Why::zero_time}) > 0) {
    return fmt::format("the figures of {} don't compare with this run's", other.title);
  }
  std::vector<std::string> fresh;
  for (const Figure* figure : figures) {
    if (figure->baseline) return "";
    if (figure->verdict == Verdict::new_figure) fresh.push_back(figure->name());
  }
  if (!other.lost || fresh.empty()) return "";
  return fmt::format("this run has {}, and {} has {}", first_few(fresh), other.title,
                     other.lost->empty() ? "none of them" : "only " + first_few(*other.lost));
}

}  // namespace

std::optional<Problem> review(const Results& results, const std::string& suite,
                              const OtherSide& other) {
  Gated figures;
  for (const Figure& figure : results.figures) {
    if ((suite.empty() || figure.suite == suite) && !figure.only_for_show() &&
        figure.verdict != Verdict::gone)
      figures.push_back(&figure);
  }
  const auto problem = [&](const std::string& message) {
    return Problem{suite, other.kind, message + "; BENCHGATE_STRICT=0 lets it pass", true};
  };
  if (const auto count =
          count_with(figures, {Why::other_machine, Why::other_config, Why::slower_host});
      count > 0) {
    return problem(fmt::format(
        "{} figure{} went unjudged, because {} is from another machine or configuration\n"
        "save a baseline for this one with BENCHGATE_PROFILE=<name>, or compare with a commit with "
        "BENCHGATE_AGAINST=<git ref>",
        count, count == 1 ? "" : "s", other.title));
  }
  if (std::ranges::any_of(
          figures, [](const Figure* figure) { return figure->passed() || figure->failed(); }))
    return std::nullopt;
  const std::string why = why_nothing_compared(figures, other);
  return why.empty() ? std::nullopt : std::optional(problem("nothing could be judged: " + why));
}

void refuse_if_inconclusive(Results& results) {
  if (results.outcome() != RunOutcome::inconclusive) return;
  results.problems.push_back({"", "outcome",
                              "the run is inconclusive: nothing was compared, or an unjudged "
                              "figure looks worse than its limit; BENCHGATE_STRICT=1 fails that",
                              true});
}

}  // namespace benchgate::results
