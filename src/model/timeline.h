// Stored runs, turned into one series of values for each figure.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/results.h"

namespace benchgate {

/// The end of the year 9999.
inline constexpr std::int64_t latest_unix_time = 253402300799;

struct RunStamp {
  std::string commit;
  std::int64_t unix_time = 0;
  Origin origin;
  bool dirty = false;
};

struct Series {
  std::string suite;
  std::string row;
  Metric metric;
  /// The limits of the latest run.
  Limits limits;
  /// For each value, its place in `Timeline::runs`.
  std::vector<std::size_t> runs;
  std::vector<double> values;
  /// The benchmark that last gave the row. An imported history names none.
  std::string benchmark;

  /// A figure of this series with this value, so that reports can word it as they do any figure.
  [[nodiscard]] Figure figure(double value) const;
};

/// The runs that were stored under one name, oldest first.
class Timeline {
 public:
  explicit Timeline(std::string name) : name_(std::move(name)) {}

  /// Takes the trusted figures of a run that is no older than those before it.
  void add(const Results& run);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<RunStamp>& runs() const { return runs_; }
  [[nodiscard]] const std::vector<Series>& series() const { return series_; }

  /// Whether the series has a value from the latest commit at which its suite was measured.
  [[nodiscard]] bool is_current(const Series& series) const;

 private:
  std::string name_;
  std::vector<RunStamp> runs_;
  std::vector<Series> series_;
  std::unordered_map<std::string, std::size_t> series_by_key_;
  std::unordered_map<std::string, std::size_t> latest_run_by_suite_;
};

/// True for a value that was measured without an error, in a suite whose guards held.
bool is_trusted(const Figure& figure, const Results& run);

/// A key that is equal for figures of the same suite, row and metric's name.
std::string figure_key(const Figure& figure);

/// "2024-03-26 10:50", in UTC.
std::string format_date(std::int64_t unix_time);

}  // namespace benchgate
