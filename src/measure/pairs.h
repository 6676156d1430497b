// Measuring two versions side by side until the pairs decide.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/acceptance.h"
#include "measure/sampler.h"
#include "model/error.h"

namespace benchgate::measure {

/// Many short pairs decide sooner than a few long ones.
inline constexpr Milliseconds paired_slope_time{60};

/// It is the reference that went wrong, which says nothing against the candidate.
class ReferenceFailed : public Error {
 public:
  using Error::Error;
};

/// Opens the note of a figure that is unjudged for that reason.
inline constexpr const char* reference_failed_note = "the reference failed: ";

/// Runs work of the reference's side, and turns its Error into a ReferenceFailed.
template <typename Work>
auto on_reference(Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw ReferenceFailed(error.what());
  }
}

/// One trial of each side. The candidate's figures carry their limits.
struct Pair {
  Reading reference;
  Reading candidate;
  /// Pairs of different methods are never mixed: a new method starts the test again.
  std::string method;
  /// Why this method, where that is not plain.
  std::string remark;
  /// False while the method is on probation, when no verdict may rest on it.
  bool trusted = true;
  /// Where two methods each get a try, each has half of the chance of a false red.
  double share_of_false_reds = 1;
  /// The first of them also leaves time for the second, unless it is on its way to a red.
  double share_of_time = 1;
};

using PairSampler = std::function<Pair()>;

/// Whole trials, in random order.
PairSampler alternating(const Sampler& reference, const Sampler& candidate, Executor& executor);

struct PairRules {
  /// Counted from `start`, so that probing and calibration are within it.
  Milliseconds max_time{30'000};
  Milliseconds start{0};
  /// Shared among the figures that are tested.
  double false_red_rate = judge::error_rate;
  /// Absent where there are no commits that could accept a change.
  std::optional<std::vector<judge::Acceptance>> acceptances;
  /// In place of the figure's own limits.
  std::optional<judge::Boundary> boundary;
};

/// Takes pairs until each figure is decided or the time is up, but never too few to decide.
/// Gives the judged figures: `new` where only the candidate has one, `gone` where only the other.
std::vector<Figure> decide_by_pairs(const PairSampler& sampler, const PairRules& rules,
                                    Executor& executor);

}  // namespace benchgate::measure
