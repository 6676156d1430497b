// What pairs of runs prove. A figure's `baseline_samples` are the reference's halves of its pairs,
// and its `samples` are the candidate's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/error_budget.h"
#include "model/figure.h"

namespace benchgate::judge {

/// How much worse a figure may be, and how sure a red must be.
struct Boundary {
  /// It may be negative: -0.5 asks for half of the reference.
  double tolerance = 0;
  double min_delta = 0;
  double false_red_rate = error_rate;
  /// A pair right on the boundary is beyond it.
  bool strict = false;
  /// It bounds the mean of all runs, and not the typical run.
  bool of_mean = false;
  /// Fewer pairs than this prove nothing.
  std::size_t fewest_pairs = 1;
  /// This test's share of the chances of a false red and a false green. It is below 1 where another
  /// test may decide in its place.
  double share_of_risk = 1;
};

enum class Position { undecided, within, beyond };

/// Whether `candidate` is worse than the boundary allows, compared with `before`.
bool is_beyond(const Metric& metric, double before, double candidate, const Boundary& boundary);

/// Whether the pairs so far point beyond the boundary, proved or not.
bool leans_beyond(const Figure& figure, const Boundary& boundary);

/// Whether the pairs prove the figure to be within the boundary or beyond it. More pairs never undo
/// a proof.
Position side_of(const Figure& figure, const Boundary& boundary);

/// For pairs that must end undecided: whether they point beyond the boundary, and prove the figure
/// to be beyond half of it. A strict boundary has no half.
bool is_probably_beyond(const Figure& figure, const Boundary& boundary);

/// How many pairs prove this position when all of them lie clearly there.
std::size_t pairs_to_prove(Position position, const Boundary& boundary);

/// Sets the figure's `value`, its `baseline`, and the change with its interval.
void estimate_change(Figure& figure, const std::string& method, const Boundary& boundary);

/// Whether the pairs prove the figure better by more than its own limits.
bool proves_gain(const Figure& figure, Boundary boundary);

/// For each of a figure's pairs: 1 if its candidate stalled, -1 if its reference did, else 0. A
/// spell that slows both halves of a pair is the machine's, and no stall.
std::vector<int> stalls_in(const Figure& figure);

/// Set when the pairs prove that one side stalls more often.
std::optional<Reason> lopsided_stalls(const Figure& figure);

/// The side that has stalled so often that more pairs may yet prove it: 1 for the candidate, -1 for
/// the reference, or 0.
int suspected_of_stalls(const Figure& figure);

}  // namespace benchgate::judge
