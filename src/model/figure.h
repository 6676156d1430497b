// The one thing that every source gives, the judge decides on and every report shows.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/names.h"
#include "model/reason.h"

namespace benchgate {

/// A figure of `unknown` direction is shown but not judged.
enum class Better { lower, higher, exact, unknown };

enum class Verdict {
  ok,
  improved,
  accepted,
  new_figure,
  gone,
  unjudged,
  regressed,
  changed,
  error
};

std::string_view to_string(Better better);
std::string_view to_string(Verdict verdict);
std::optional<Better> parse_better(std::string_view text);
std::optional<Verdict> parse_verdict(std::string_view text);

/// A column. Times are in ms and rates are per second.
struct Metric {
  std::string name;
  std::string unit;
  Better better = Better::lower;
  /// How it was timed or counted. Figures of different methods are never compared.
  std::string method;

  /// Whether a SUM derived it from other figures.
  [[nodiscard]] bool is_sum() const { return method.starts_with("sum"); }
  bool operator==(const Metric&) const = default;
};

/// Whether it is a time or a rate, and so follows the speed of the host.
bool is_speed(const Metric& metric);
/// Any text as a metric's name: "B/op" gives "B_per_op".
std::string metric_name(std::string_view text);

/// What a metric's name alone tells: `*_ms` is a time, `checks` is exact, the rest is unknown.
Metric metric_from_name(std::string_view name);

struct Limits {
  double tolerance = 0.10;
  /// In the metric's unit.
  double min_delta = 0;
  /// Measured and shown, never failing.
  bool report_only = false;

  bool operator==(const Limits&) const = default;
};

/// By how much `candidate` is worse than the limits allow, compared with `before`. Rounding errors
/// count as 0: decimals are inexact in binary, but 1.1 against 1.0 is 10% and no more.
double excess(const Metric& metric, double before, double candidate, const Limits& limits);

/// The outcome of side-by-side runs. Changes are shares of the reference: 0.05 is 5% more.
struct PairedChange {
  std::string method;
  int pairs = 0;
  /// How many layouts were measured, each giving one sample: the mean of a block of pairs. It is 0
  /// where the programs ran as they were linked.
  int layouts = 0;
  double estimate = 0;
  /// An end is absent while too few pairs bound it.
  std::optional<double> low;
  std::optional<double> high;
  /// Where `layouts` is above 0: the change of the programs as they were linked.
  double as_linked = 0;
};

/// The figure's value in the runs that the history stores under another name, such as a branch's.
struct Comparison {
  std::string name;
  std::optional<double> value;
};

/// Where the user declared a benchmark or a guard. An unknown line is 0.
struct Location {
  std::string file;
  int line = 0;
};

/// A function or a symbol of the user's, and how much of a figure's change is its own.
struct Cause {
  std::string function;
  Location location;
  /// In the figure's unit.
  double change = 0;
};

/// What one call stack costs, without what it calls, in the figure's unit. `baseline` is the
/// reference's cost, and `value` the candidate's.
struct StackCost {
  /// The outermost first.
  std::vector<std::string> frames;
  double baseline = 0;
  double value = 0;
};

/// Where a red figure's change went, or where a gain came from.
struct Attribution {
  /// The largest first.
  std::vector<Cause> causes;
  std::vector<StackCost> stacks;
};

/// What was measured. A source fills it in.
struct Measurement {
  std::string suite;
  /// The benchmark that gave the row.
  std::string benchmark;
  std::string row;
  Metric metric;

  /// Tables show an absent value as `-`.
  std::optional<double> value;
  std::vector<double> samples;
  /// The standard deviation: the program's own where it gives one.
  std::optional<double> stddev;
  int outliers_dropped = 0;
  /// False when MAX_STDDEV was never met.
  bool settled = true;

  FullName full_name;
  Location location;

  /// "row/metric"
  [[nodiscard]] std::string name() const { return row + '/' + metric.name; }
  /// Whether the glob matches its name, or that of its row.
  [[nodiscard]] bool matches(std::string_view glob) const;
  /// One of its values as a table shows it, without the unit.
  [[nodiscard]] std::string show(std::optional<double> number) const;
};

/// How a measurement is judged: what it is compared with, and how much worse it may be.
struct Standard {
  Limits limits;
  /// The baseline's value, or the reference's. results.json has this one name for both.
  std::optional<double> baseline;
  std::vector<double> baseline_samples;
  std::vector<Comparison> comparisons;
};

/// What was found. The judge fills it in, except that a source which breaks sets an error.
struct Finding {
  Verdict verdict = Verdict::new_figure;
  std::optional<PairedChange> paired;
  /// What the source says, such as the cause of an error. It may hold several lines.
  std::string note;
  /// What the judge says.
  std::vector<Reason> reasons;
  /// Null unless causes were looked for. It is a pointer to keep small the many figures without
  /// one.
  std::shared_ptr<const Attribution> attribution;
  /// Text that is added to the note only on a failure, such as the lines that were counted.
  std::string details;

  [[nodiscard]] bool passed() const { return verdict <= Verdict::accepted; }
  [[nodiscard]] bool failed() const { return verdict >= Verdict::regressed; }
  [[nodiscard]] bool has(Why why) const;
  /// Whether MAX_TIME or BENCHGATE_BUDGET ran out on it.
  [[nodiscard]] bool met_time_limit() const;
  /// It failed, and is not a rate that only repeats the failure of its time.
  [[nodiscard]] bool failed_by_itself() const { return failed() && !has(Why::follows_time); }
  void set_error(std::string cause);
  void add_note(std::string_view text);
};

struct Figure : Measurement, Standard, Finding {
  /// Whether its `baseline` is a reference's value, and not a stored one.
  [[nodiscard]] bool has_reference() const {
    return paired || !baseline_samples.empty() || has(Why::unchanged);
  }
  /// It passed, and its whole interval lies on the better side of no change.
  [[nodiscard]] bool is_proved_gain() const;
  /// REPORT_ONLY, or of unknown direction: it is never judged.
  [[nodiscard]] bool only_for_show() const {
    return limits.report_only || metric.better == Better::unknown;
  }
  /// The signed change as a share of the baseline; absent when either is, or the baseline is 0.
  [[nodiscard]] std::optional<double> change() const;
};

}  // namespace benchgate
