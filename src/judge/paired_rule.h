// When pairs have shown enough, and their verdicts.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/acceptance.h"
#include "judge/aims.h"
#include "judge/loop.h"
#include "model/source.h"
#include "model/unit.h"

namespace benchgate::judge {

/// What a comparison with a reference is judged by.
struct Terms {
  /// Shared among the figures that are tested.
  ErrorBudget budget;
  /// Absent where there are no commits that could accept a change.
  std::optional<std::vector<Acceptance>> acceptances;
  /// In place of the figure's own limits.
  std::optional<Boundary> boundary;
  /// The STATISTIC that the user chose for a figure. Without one the typical pair decides, until
  /// one side is proved to stall more often. Then the mean decides.
  std::function<std::optional<Statistic>(const Figure&)> statistic;
  Aims aims;
};

/// How long a comparison may take.
struct Schedule {
  std::function<Milliseconds()> clock;
  Milliseconds deadline{0};
  /// When to stop unless most pairs are too slow, so that another method has time for its turn.
  Milliseconds early_deadline = deadline;
  /// The pairs for a figure that takes no test: one that is exact, steady or only for show.
  long untested_pairs = 1;
  /// The figures are counts that barely vary, so their medians decide.
  bool steady = false;
  /// Above 1, each pair that the rule sees is the mean of a block of so many.
  std::size_t block_size = 1;
  /// The time spent on linking so far. While most pairs are too slow, the deadline is that much
  /// later.
  std::function<Milliseconds()> time_linking;
  /// Asked while only times and rates are undecided. True stops this test, because another will
  /// decide them.
  std::function<bool()> hands_over;
  /// Called after each pair, with a way to get the first figure that is still open.
  std::function<void(const std::function<std::optional<Figure>()>&)> on_look;
};

/// Takes pairs until each figure is decided or the time is up, but never too few to decide. Gives
/// `new` where only the candidate has a figure, and `gone` where only the reference has it.
class PairedRule : public Rule {
 public:
  PairedRule(Terms terms, Schedule schedule);

  bool wants_more(Readings& readings) override;
  std::vector<Figure> verdicts(Readings& readings) override;

 private:
  [[nodiscard]] bool takes_test(const Figure& figure) const;
  /// For each entry, the one whose test decides it: itself, or the time that it is derived from.
  [[nodiscard]] std::vector<std::size_t> deciders(
      const std::vector<Readings::Entry>& entries) const;
  [[nodiscard]] std::optional<Statistic> statistic_for(const Figure& figure) const;
  [[nodiscard]] bool hides_stalls(const Boundary& boundary) const;
  [[nodiscard]] Boundary boundary_for(const Figure& figure) const;
  [[nodiscard]] bool misses_aims(const Readings& readings, const Readings::Entry& entry) const;
  void show_progress(const Readings& readings, const std::vector<Readings::Entry*>& tested) const;
  [[nodiscard]] Figure judged(const Readings& readings, const Readings::Entry& entry) const;

  Terms terms_;
  Schedule schedule_;
  Milliseconds last_look_;
  ErrorBudget each_figure_;
};

}  // namespace benchgate::judge
