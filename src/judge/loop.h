// The one sampling loop, and the accumulator of its readings: take trials until a rule has seen
// enough.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/figure.h"

namespace benchgate::judge {

/// The figures of one trial.
using Reading = std::vector<Figure>;

/// One trial, or one pair of trials. The candidate's figures carry their limits.
struct Observation {
  Reading candidate;
  std::optional<Reading> reference;
  /// How a pair was run.
  std::string method;
};

class Readings {
 public:
  struct Entry {
    /// The figure as it first came, with its samples so far. Against a reference, each sample is
    /// the candidate's half of a pair.
    Figure figure;
    /// Why the reference's figure could not be paired with it, the last time that it couldn't.
    std::optional<Reason> obstacle;
    /// The figure's test has stopped, so it takes no further pairs.
    bool closed = false;
    /// How many trials left a process running, in the candidate and in the reference.
    long leftovers = 0;
    long reference_leftovers = 0;
  };

  /// A figure that fails, changes its unit, or is exact and varies, becomes an `error`.
  void add(Observation observation);
  /// Records why no more trials will come, as the obstacle of each entry that has no lasting one.
  void end_for(const Reason& why);

  [[nodiscard]] long trials() const { return trials_; }
  [[nodiscard]] const std::string& method() const { return method_; }
  /// In the order in which they first came.
  [[nodiscard]] std::vector<Entry>& entries() { return entries_; }
  /// An entry's figure, with a warning for each side that left a process running in most trials.
  [[nodiscard]] Figure figure_of(const Entry& entry) const;
  /// Each of the reference's figures as it first came.
  [[nodiscard]] const std::vector<Figure>& of_reference() const { return of_reference_; }

 private:
  void take_from_reference(Figure& figure);
  static void pair_up(Entry& entry, double value, const Figure* reference);

  std::vector<Entry> entries_;
  std::vector<Figure> of_reference_;
  std::unordered_map<std::string, std::size_t> places_;
  std::unordered_map<std::string, std::size_t> reference_places_;
  std::string method_;
  long trials_ = 0;
};

class Rule {
 public:
  virtual ~Rule() = default;
  /// Asked after each trial.
  virtual bool wants_more(Readings& readings) = 0;
  virtual std::vector<Figure> verdicts(Readings& readings) = 0;
};

/// Nothing failed, but no further trial can be had.
struct OutOfTrials {
  Reason why;
};

/// `observe` takes one trial or pair. After a ReferenceFailed or an OutOfTrials, what came so far
/// is judged; if that is nothing, the exception goes on to the caller.
std::vector<Figure> decide(const std::function<Observation()>& observe, Rule&& rule);

}  // namespace benchgate::judge
