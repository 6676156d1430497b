#include "explain/explain.h"

#include <algorithm>
#include <cmath>

#include "explain/difference.h"
#include "judge/loop.h"
#include "measure/measures.h"
#include "measure/plan.h"
#include "measure/sources.h"

namespace benchgate::explain {
namespace {

/// The share of a figure's time that profiles may use. The rest is for ending a run that was cut
/// short.
constexpr double share_for_profiles = 0.9;
/// A whole run may take the time of this many figures.
constexpr double figures_in_a_run = 12;
/// A cause that is still forming may take this many times as long, or as long as its verdict did.
constexpr double patience_for_a_cause = 4;
/// Callgrind takes about a second for this many instructions. A longer run is profiled by time
/// instead.
constexpr double most_instructions = 2e8;
/// Enough for the repetitions to outweigh start-up.
constexpr double enough_instructions = 2e7;
constexpr double instructions_a_ms = 5e6;

void attribute_runs(Figure& figure, const Profiles& profiles) {
  if (shows_change(profiles, figure)) return attribute(figure, profiles, Scaling::by_shares);
  figure.reasons.push_back({Why::not_reproduced});
}

class Explainer {
 public:
  Explainer(const std::vector<Figure>& figures, const Inquiry& inquiry, measure::Executor& executor)
      : figures_(figures),
        inquiry_(inquiry),
        frames_(inquiry.own_folders),
        executor_(executor),
        end_(executor.now() + inquiry.effort.time * figures_in_a_run - inquiry.time_spent) {}

  void explain(Figure& figure) {
    const Measured* const measured = candidate().as<Measured>();
    const measure::Measure* const column = measured != nullptr ? column_of(figure) : nullptr;
    if (column != nullptr && column->of_file != nullptr) {
      attribute(figure, profile_size(subject(), column->of_file), Scaling::as_counted);
    } else if (column != nullptr && column->of_heap != nullptr) {
      // The stacks tell who allocated, but not who still held a block at the peak.
      if (column->of_heap == &os::HeapUse::peak_bytes) return;
      const bool of_bytes = column->of_heap != &os::HeapUse::allocations;
      attribute(figure, profile_allocations(subject(), of_bytes), Scaling::as_counted);
    } else if (column != nullptr && column->name == "instructions") {
      explain_instructions(figure);
    } else if (is_speed(figure.metric)) {
      explain_time(figure, column == nullptr || column->name == "wall");
    }
  }

 private:
  [[nodiscard]] const Source& candidate() const {
    return inquiry_.sources[measure::candidate_side];
  }

  [[nodiscard]] const measure::Measure* column_of(const Figure& figure) const {
    const std::vector<Figure> blanks = measure::blank_figures(candidate());
    const auto same = std::ranges::find(blanks, figure.metric.name,
                                        [](const Figure& blank) { return blank.metric.name; });
    return measure::measures_of(candidate()).at(static_cast<std::size_t>(same - blanks.begin()));
  }

  Subject subject() {
    const Effort& effort = inquiry_.effort;
    const auto end_after = [&](Milliseconds time) {
      return executor_.now() + std::min(time, executor_.time.time_left()) * share_for_profiles;
    };
    if (end_after(effort.time) > end_)
      fail("this run has used up its time for profiles; run this test alone");
    const Milliseconds longest =
        effort.is_a_limit ? effort.time
                          : std::max(patience_for_a_cause * effort.time, inquiry_.time_judging);
    return {inquiry_.sources, frames_, executor_, end_after(effort.time), end_after(longest)};
  }

  void explain_instructions(Figure& figure) {
    const double each = figure.value.value_or(1);
    const double wanted = std::min(std::ceil(enough_instructions / each),
                                   static_cast<double>(candidate().sampling.max_reps));
    const long reps =
        candidate().has_reps() ? candidate().sampling.reps.value_or(std::lround(wanted)) : 1;
    if (each * static_cast<double>(reps) <= most_instructions && os::find_program({{"valgrind"}})) {
      return attribute(figure, profile_instructions(subject(), reps), Scaling::as_counted);
    }
    attribute_runs(figure, profile_time(subject(), false, each / instructions_a_ms,
                                        std::bind_front(is_forming, figure, Scaling::by_shares)));
  }

  void explain_time(Figure& figure, bool of_wall) {
    const std::string name = measure::case_behind(candidate(), figure.row, executor_);
    const bool is_measured = candidate().as<Measured>() != nullptr;
    const Scaling scale = name.empty() && !is_measured ? Scaling::by_growth : Scaling::by_shares;
    auto profiles = taken_.find({name, of_wall});
    if (profiles == taken_.end()) {
      Subject one = subject();
      for (Source& source : one.sources) {
        if (!name.empty()) source = source.for_case(name);
      }
      const double usual_ms = figure.metric.unit == "ms" ? figure.value.value_or(1) : 1;
      Profiles both =
          profile_time(one, of_wall, usual_ms, std::bind_front(is_forming, figure, scale));
      profiles = taken_.emplace(std::pair(name, of_wall), std::move(both)).first;
    }
    if (is_measured) return attribute_runs(figure, profiles->second);
    attribute(figure, profiles->second, scale);
    const auto is_other_row = [&](const Figure& other) { return other.row != figure.row; };
    if (name.empty() && std::ranges::any_of(figures_, is_other_row)) {
      figure.reasons.push_back({Why::of_whole_program});
    }
  }

  const std::vector<Figure>& figures_;
  const Inquiry& inquiry_;
  FrameFinder frames_;
  measure::Executor& executor_;
  Milliseconds end_;
  /// By the case, and whether they are of wall time. Several figures may share one.
  std::map<std::pair<std::string, bool>, Profiles> taken_;
};

}  // namespace

bool Effort::is_for(const Figure& figure) const {
  if (time.count() <= 0 || figure.has(Why::follows_time)) return false;
  if (figure.verdict == Verdict::regressed) return true;
  // A small gain in one layout may be the linker's luck, and then no function caused it.
  return on_gains && figure.is_proved_gain() &&
         (figure.verdict == Verdict::improved || figure.has(Why::across_layouts));
}

void add_causes(std::vector<Figure>& figures, const Inquiry& inquiry, measure::Executor& executor) {
  if (inquiry.sources[measure::candidate_side].as<Summed>()) return;
  std::vector<Figure*> moved;
  for (Figure& figure : figures) {
    if (inquiry.effort.is_for(figure)) moved.push_back(&figure);
  }
  // The time may not be enough for all figures, so failures and large changes come first.
  std::ranges::stable_sort(moved, std::greater(), [](const Figure* figure) {
    return std::pair(figure->failed(), std::abs(figure->change().value_or(HUGE_VAL)));
  });
  Explainer explainer(figures, inquiry, executor);
  for (Figure* figure : moved) {
    if (!executor.capabilities().look_into_programs) {
      figure->reasons.push_back({Why::system_lacks, {"causes"}});
      continue;
    }
    try {
      explainer.explain(*figure);
      if (!figure->attribution || !inquiry.shown_path) continue;
      Attribution shown = *figure->attribution;
      for (Cause& cause : shown.causes)
        cause.location.file = inquiry.shown_path(cause.location.file);
      figure->attribution = std::make_shared<const Attribution>(std::move(shown));
    } catch (const Error& error) {
      figure->reasons.push_back({Why::not_explained, {error.what()}});
    } catch (const judge::OutOfTrials&) {
      figure->reasons.push_back({Why::not_explained, {"no time was left"}});
    }
  }
}

}  // namespace benchgate::explain
