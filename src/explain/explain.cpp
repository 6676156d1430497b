#include "explain/explain.h"

#include <algorithm>
#include <cmath>

#include "explain/difference.h"
#include "judge/loop.h"
#include "measure/cases.h"
#include "measure/measures.h"
#include "measure/sources.h"

namespace benchgate::explain {
namespace {

/// Of the time that a figure may add. Ending a run that was cut short takes a moment.
constexpr double share_for_profiles = 0.9;
/// A whole run may take the time of this many figures.
constexpr double figures_in_a_run = 12;
/// Callgrind takes about a second for this many. Beyond that, samples of time stand in for them.
constexpr double most_instructions = 2e8;
/// Enough for the repetitions to outweigh start-up.
constexpr double enough_instructions = 2e7;
constexpr double instructions_a_ms = 5e6;

void attribute_runs(Figure& figure, const Profiles& profiles) {
  if (shows_change(profiles, figure)) return attribute(figure, profiles, Scale::by_shares);
  figure.reasons.push_back({Why::not_reproduced});
}

class Explainer {
 public:
  Explainer(const std::vector<Figure>& figures, const Inquiry& inquiry, measure::Executor& executor)
      : figures_(figures),
        inquiry_(inquiry),
        frames_(inquiry.own_folders),
        executor_(executor),
        end_(executor.now() + inquiry.time_allowed * figures_in_a_run - inquiry.time_spent) {}

  void explain(Figure& figure) {
    const Measured* const measured = ours().as<Measured>();
    const measure::Measure* const column = measured != nullptr ? column_of(figure) : nullptr;
    if (column != nullptr && column->of_file != nullptr) {
      attribute(figure, profile_size(subject(), column->of_file), Scale::as_counted);
    } else if (column != nullptr && column->of_heap != nullptr) {
      // The stacks tell who allocated, but not who still held a block at the peak.
      if (column->of_heap == &os::HeapUse::peak_bytes) return;
      const bool of_bytes = column->of_heap != &os::HeapUse::allocations;
      attribute(figure, profile_allocations(subject(), of_bytes), Scale::as_counted);
    } else if (column != nullptr && column->name == "instructions") {
      explain_instructions(figure);
    } else if (is_speed(figure.metric)) {
      explain_time(figure, column == nullptr || column->name == "wall");
    }
  }

 private:
  [[nodiscard]] const Source& ours() const { return inquiry_.sources[measure::candidate_side]; }

  [[nodiscard]] const measure::Measure* column_of(const Figure& figure) const {
    const std::vector<Figure> blanks = measure::blank_figures(ours());
    const auto same = std::ranges::find(blanks, figure.metric.name,
                                        [](const Figure& blank) { return blank.metric.name; });
    return measure::measures_of(ours()).at(static_cast<std::size_t>(same - blanks.begin()));
  }

  Subject subject() {
    const Milliseconds deadline = executor_.now() + inquiry_.time_allowed * share_for_profiles;
    if (deadline > end_) fail("this run has used up its time for profiles; run this test alone");
    return {inquiry_.sources, frames_, executor_, deadline};
  }

  void explain_instructions(Figure& figure) {
    const double each = figure.value.value_or(1);
    const double wanted = std::min(std::ceil(enough_instructions / each),
                                   static_cast<double>(ours().sampling.max_reps));
    const long reps = ours().has_reps() ? ours().sampling.reps.value_or(std::lround(wanted)) : 1;
    if (each * static_cast<double>(reps) <= most_instructions && os::find_program({{"valgrind"}})) {
      return attribute(figure, profile_instructions(subject(), reps), Scale::as_counted);
    }
    attribute_runs(figure, profile_time(subject(), false, each / instructions_a_ms));
  }

  /// The case of a harness that gives this row, or nothing.
  std::string case_behind(const std::string& row) {
    if (!ours().only_case().empty() || !measure::has_cases(ours(), executor_)) {
      return ours().only_case();
    }
    std::string found;
    for (const std::string& name : measure::cases_of(ours(), executor_)) {
      const std::string own_row = ours().benchmark + '/' + name;
      if (row == own_row) return name;
      if (row.starts_with(own_row + '/')) found = name;
    }
    return found;
  }

  void explain_time(Figure& figure, bool of_wall) {
    const std::string name = case_behind(figure.row);
    auto profiles = taken_.find({name, of_wall});
    if (profiles == taken_.end()) {
      Subject one = subject();
      for (Source& source : one.sources) {
        if (!name.empty()) source = source.for_case(name);
      }
      const double usual_ms = figure.metric.unit == "ms" ? figure.value.value_or(1) : 1;
      profiles =
          taken_.emplace(std::pair(name, of_wall), profile_time(one, of_wall, usual_ms)).first;
    }
    if (ours().as<Measured>() != nullptr) return attribute_runs(figure, profiles->second);
    attribute(figure, profiles->second, name.empty() ? Scale::by_growth : Scale::by_shares);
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

void add_causes(std::vector<Figure>& figures, const Inquiry& inquiry, measure::Executor& executor) {
  if (inquiry.time_allowed.count() <= 0 || inquiry.sources[measure::candidate_side].as<Summed>())
    return;
  std::vector<Figure*> red;
  for (Figure& figure : figures) {
    if (figure.verdict == Verdict::regressed && figure.is_finding()) red.push_back(&figure);
  }
  // The time may not be enough for all.
  std::ranges::stable_sort(red, std::greater(), [](const Figure* figure) {
    return std::abs(figure->change().value_or(HUGE_VAL));
  });
  Explainer explainer(figures, inquiry, executor);
  for (Figure* figure : red) {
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
