// What every way of measuring offers: trials of one side, and pairs of trials of both.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "judge/loop.h"
#include "measure/executor.h"
#include "model/error.h"
#include "model/source.h"

namespace benchgate::measure {

using judge::Reading;

enum Version { reference_side, candidate_side };
template <typename T>
using BothSides = std::array<T, 2>;

inline Version other(Version side) {
  return side == reference_side ? candidate_side : reference_side;
}

/// Takes one trial each time. A trial that fails is an Error.
struct Sampler {
  std::function<Reading()> sample;
  long usual_trials = 5;
};

/// Many short pairs decide sooner than a few long ones, so trials for pairs are `brief`.
enum class Pace { full, brief };

/// Takes one pair each time, by one method.
struct PairSampler {
  std::function<judge::Observation()> sample;
  long usual_trials = 5;
  /// Its figures are counts that barely vary.
  bool steady = false;
  /// Above 1, each sample is the mean of a block of so many pairs.
  std::size_t block_size = 1;
  /// Why this method was chosen, if that needs saying. It may change as the pairs go on.
  std::function<std::optional<Reason>()> remark;
  /// The time spent on linking so far. Set only for pairs across layouts.
  std::function<Milliseconds()> time_linking;
};

/// Runs work of the reference's side, and turns its Error into a ReferenceFailed.
template <typename Work>
auto on_reference(Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw ReferenceFailed(error.what());
  }
}

template <typename Work>
void on_side(Version side, Work&& work) {
  side == reference_side ? on_reference(work) : work();
}

/// A reference that fails now and then is not the change's fault, so the step is tried again.
class ReferenceFaults {
 public:
  template <typename Step>
  auto retrying(Step&& step) {
    for (int tries = 1;; ++tries) {
      try {
        return step();
      } catch (const ReferenceFailed& failure) {
        if (tries == most_tries) throw;
        ++count_;
        latest_ = failure.what();
      }
    }
  }

  /// Names the failures that were passed over, if there were any.
  [[nodiscard]] std::optional<Reason> reason() const {
    if (count_ == 0) return std::nullopt;
    return Reason{Why::reference_lost_runs, {std::to_string(count_), latest_}};
  }

 private:
  static constexpr int most_tries = 3;
  long count_ = 0;
  std::string latest_;
};

struct PairingChoice {
  Pairing pairing = Pairing::alternate;
  /// Why no more precise method can be used.
  std::optional<Reason> reason;
  /// Noise could have caused this choice, so more solo runs may give another answer.
  bool doubtful = false;
};

/// What runs of the two sides have shown of how to pair them. It holds for their layouts too.
struct PairingPlan {
  PairingChoice choice;
  bool under_cache_pressure = false;
  Milliseconds time_alone{0};
};

/// The two sides of a comparison. All of these must outlive its samplers.
struct SourcePair {
  const Source& reference;
  const Source& candidate;
  Executor& executor;
  ReferenceFaults& faults;
  /// If given, the first sampler leaves its plan here, and later ones follow it.
  std::optional<PairingPlan>* plan = nullptr;

  /// For a step that only the reference takes, such as its warm-up.
  template <typename Work>
  auto on_reference(Work&& work) const {
    return faults.retrying([&] { return measure::on_reference(work); });
  }
};

/// Whole trials, in random order.
PairSampler alternating(const Sampler& reference, const Sampler& candidate, Executor& executor);

/// The same, but both halves of a pair make the same random draws, and each pair makes new ones.
PairSampler with_matched_draws(PairSampler pairs, const SourcePair& sides);

}  // namespace benchgate::measure
