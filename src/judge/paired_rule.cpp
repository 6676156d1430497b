#include "judge/paired_rule.h"

#include <algorithm>
#include <utility>

#include "judge/pairs.h"
#include "judge/solo_rule.h"
#include "judge/verdict.h"
#include "stats/summary.h"

namespace benchgate::judge {
namespace {

/// While most pairs are too slow, the test goes on past its deadline, up to this many times the
/// pairs that a clear failure takes. A few disturbed pairs then can't hide a plain slowdown.
constexpr std::size_t overtime_factor = 3;
/// Threads and JITs vary even a count of instructions, so no red rests on fewer pairs.
constexpr long steady_pairs_for_red = 3;
/// The fewest pairs for a mean, so that slow runs have had a chance to show. A stall in one run of
/// four misses this many pairs only once in a thousand times.
constexpr std::size_t pairs_for_a_mean = 24;
/// While the candidate seems to stall more often, it gets this many pairs, even past the deadline.
constexpr std::size_t pairs_to_prove_stalls = 2 * pairs_for_a_mean;
/// The share of the error rate that is kept for the test of the mean, in case that takes over. A
/// larger share would cost each clear case one more pair.
constexpr double risk_kept_for_a_mean = 1.0 / 32;
/// Finding an interval takes about a hundred tests. So it is done only about this often while the
/// number of pairs doubles.
constexpr std::size_t intervals_in_a_doubling = 32;

}  // namespace

PairedRule::PairedRule(Terms terms, Schedule schedule)
    : terms_(std::move(terms)), schedule_(std::move(schedule)), last_look_(schedule_.clock()) {}

bool PairedRule::takes_test(const Figure& figure) const {
  return !schedule_.steady && !figure.baseline_samples.empty() && !figure.only_for_show() &&
         figure.metric.better != Better::exact;
}

std::optional<Statistic> PairedRule::statistic_for(const Figure& figure) const {
  return terms_.statistic ? terms_.statistic(figure) : std::nullopt;
}

Boundary PairedRule::boundary_for(const Figure& figure) const {
  Boundary boundary = terms_.boundary.value_or(
      boundary_of(figure, terms_.acceptances.value_or(std::vector<Acceptance>())));
  boundary.false_red_rate = each_figure_.rate();
  const std::optional<Statistic> statistic = statistic_for(figure);
  boundary.of_mean = figure.metric.better != Better::exact && statistic == Statistic::mean;
  if (!statistic && takes_test(figure) && is_speed(figure.metric) && hides_stalls(boundary)) {
    boundary.of_mean = lopsided_stalls(figure).has_value();
    boundary.share_of_risk = boundary.of_mean ? risk_kept_for_a_mean : 1 - risk_kept_for_a_mean;
  }
  if (boundary.of_mean) boundary.fewest_pairs = pairs_for_a_mean / schedule_.block_size;
  return boundary;
}

std::vector<std::size_t> PairedRule::deciders(const std::vector<Readings::Entry>& entries) const {
  std::vector<std::size_t> places;
  for (std::size_t own = 0, first = 0; own < entries.size(); ++own) {
    const Figure& figure = entries[own].figure;
    if (figure.row != entries[first].figure.row) first = own;
    places.push_back(own);
    for (std::size_t other = first;
         other < entries.size() && entries[other].figure.row == figure.row; ++other) {
      if (takes_test(entries[other].figure) && mirrors(figure, entries[other].figure)) {
        places.back() = other;
        break;
      }
    }
  }
  return places;
}

bool PairedRule::hides_stalls(const Boundary& boundary) const {
  return !boundary.of_mean && schedule_.block_size == 1;
}

bool PairedRule::misses_aims(const Readings& readings, const Readings::Entry& entry) const {
  if (entry.closed || !(terms_.aims.ask_for_size() || terms_.aims.of_gains)) return false;
  const std::size_t pairs = entry.figure.samples.size();
  if (terms_.aims.ask_for_size() && pairs % (1 + pairs / intervals_in_a_doubling) != 0) return true;
  return terms_.aims.need_more_of(judged(readings, entry));
}

void PairedRule::show_progress(const Readings& readings,
                               const std::vector<Readings::Entry*>& tested) const {
  if (!schedule_.on_look) return;
  schedule_.on_look([&]() -> std::optional<Figure> {
    const auto open = std::ranges::find(tested, false, &Readings::Entry::closed);
    if (open == tested.end()) return std::nullopt;
    Figure figure = (*open)->figure;
    estimate_change(figure, readings.method(), boundary_for(figure));
    figure.verdict = Verdict::unjudged;
    return figure;
  });
}

bool PairedRule::wants_more(Readings& readings) {
  std::vector<Readings::Entry>& entries = readings.entries();
  const std::vector<std::size_t> decider = deciders(entries);
  std::vector<Readings::Entry*> tested;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (decider[i] == i && takes_test(entries[i].figure)) tested.push_back(&entries[i]);
  }
  // A figure that only comes in a later pair shrinks every share, which may reopen a test.
  each_figure_ = terms_.budget.split(tested.size());

  std::size_t owed_pairs = 0;
  bool leans_red = false;
  bool only_speeds = true;
  bool looks_for_stalls = false;
  bool lacks_pairs = false;
  for (Readings::Entry* entry : tested) {
    const Figure& figure = entry->figure;
    const Boundary boundary = boundary_for(figure);
    const Position position = side_of(figure, boundary);
    const int suspect = hides_stalls(boundary) ? suspected_of_stalls(figure) : 0;
    // Go on looking for stalls, unless the figure is red already and they are the candidate's.
    const bool stalls = suspect < 0 || (suspect > 0 && position != Position::beyond);
    looks_for_stalls |= stalls;
    lacks_pairs |= suspect > 0 && stalls && !statistic_for(figure) &&
                   std::cmp_less(readings.trials(), pairs_to_prove_stalls);
    const bool is_open = position == Position::undecided || misses_aims(readings, *entry);
    entry->closed = !is_open && !stalls;
    if (!is_open) continue;
    const bool leans = position == Position::undecided && leans_beyond(figure, boundary);
    owed_pairs = std::max(
        owed_pairs, pairs_to_prove(Position::beyond, boundary) * (leans ? overtime_factor : 1));
    leans_red |= leans;
    only_speeds &= is_speed(figure.metric);
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i].closed = entries[decider[i]].closed;
    if (takes_test(entries[i].figure) || entries[i].figure.samples.empty()) continue;
    lacks_pairs |= readings.trials() < schedule_.untested_pairs ||
                   (schedule_.steady && readings.trials() < steady_pairs_for_red &&
                    judged(readings, entries[i]).failed());
  }
  show_progress(readings, tested);

  const Milliseconds now = schedule_.clock();
  const Milliseconds next_end = now + (now - std::exchange(last_look_, now));
  if (lacks_pairs || (looks_for_stalls && next_end <= schedule_.early_deadline)) return true;
  if (owed_pairs == 0) return false;
  const std::size_t of_a_clear_red =
      pairs_to_prove(Position::beyond, {.false_red_rate = each_figure_.rate()});
  if (only_speeds && schedule_.hands_over &&
      std::cmp_greater_equal(readings.trials(), of_a_clear_red) && schedule_.hands_over()) {
    return false;
  }
  const Milliseconds linking = schedule_.time_linking ? schedule_.time_linking() : Milliseconds(0);
  return std::cmp_less(readings.trials(), owed_pairs) ||
         next_end <= (leans_red                    ? schedule_.deadline + linking
                      : terms_.aims.ask_for_size() ? schedule_.early_deadline + linking
                                                   : schedule_.early_deadline);
}

Figure PairedRule::judged(const Readings& readings, const Readings::Entry& entry) const {
  Figure figure = readings.figure_of(entry);
  if (!figure.samples.empty()) figure.value = stats::median(figure.samples);
  if (figure.baseline_samples.empty()) {
    judge(figure, entry.obstacle);
    return figure;
  }
  const Boundary boundary = boundary_for(figure);
  estimate_change(figure, readings.method(), boundary);
  if (schedule_.steady || figure.metric.better == Better::exact) figure.paired.reset();
  // An undecided test is blamed on the obstacle, such as a failed reference, and not on a lack of
  // time.
  const bool tested = takes_test(figure);
  const bool open = tested ? side_of(figure, boundary) == Position::undecided &&
                                 !is_probably_beyond(figure, boundary)
                           : schedule_.steady && std::ssize(figure.samples) < steady_pairs_for_red;
  judge(figure, open ? entry.obstacle : std::nullopt,
        tested ? std::optional(boundary) : std::nullopt);
  if (tested && hides_stalls(boundary)) {
    if (auto stalls = lopsided_stalls(figure)) figure.reasons.push_back(std::move(*stalls));
  }
  if (tested && boundary.of_mean && !statistic_for(figure)) {
    figure.reasons.push_back({Why::mean_decides, lopsided_stalls(figure).value().facts});
  } else if (tested && boundary.of_mean && (figure.passed() || figure.failed())) {
    // A stall that comes once in n runs misses 5n runs less than once in a hundred times.
    const std::size_t pairs = figure.samples.size() * schedule_.block_size;
    figure.reasons.push_back({Why::rare_stalls_unseen, {std::to_string(pairs / 5)}});
  }
  if (auto remark = tested ? terms_.aims.remark_on(figure) : std::nullopt)
    figure.reasons.push_back(std::move(*remark));
  if (entry.obstacle && !entry.obstacle->is_time_limit() && !figure.has(entry.obstacle->why))
    figure.reasons.push_back(*entry.obstacle);
  if (terms_.acceptances) apply_acceptances(figure, *terms_.acceptances);
  return figure;
}

std::vector<Figure> PairedRule::verdicts(Readings& readings) {
  Results candidate;
  for (const Readings::Entry& entry : readings.entries()) {
    candidate.figures.push_back(judged(readings, entry));
  }
  follow_times(candidate.figures);
  candidate.append({.figures = gone_figures(candidate, {.figures = readings.of_reference()})});
  return std::move(candidate.figures);
}

}  // namespace benchgate::judge
