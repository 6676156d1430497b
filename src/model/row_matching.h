// A tool's row is named as briefly as its report allows, so a namesake that comes or goes renames
// it: `BenchmarkSum` becomes `BenchmarkSum-8` beside `BenchmarkSum-16`.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/figure.h"

namespace benchgate {

/// Finds figures by row and metric in logarithmic time. The figures must outlive it.
class FigureIndex {
 public:
  explicit FigureIndex(const std::vector<Figure>& figures);

  /// The figure of the same row and metric, or null. The letter case of a metric's name only
  /// decides between several candidates, because spreadsheets and people change it.
  [[nodiscard]] const Figure* find(const Figure& like) const;

 private:
  using Entry = std::pair<std::size_t, const Figure*>;
  /// Sorted, so namesakes keep the figures' order. A hash table's nodes cost more than the sort.
  std::vector<Entry> by_hash_;
};

/// The names that the figure's row may have had in another run.
std::vector<std::string> other_row_names(const Figure& figure);

/// A stored row that lacks a full name may be any of several. A guess takes the first.
enum class Guessing { never, by_order };

/// Which stored rows have another name `now`.
class RowRenames {
 public:
  struct Row {
    std::string name;
    FullName full_name;
  };

  RowRenames(const std::vector<Figure>& stored, const std::vector<Figure>& now, Guessing guessing);

  void apply(Figure& stored) const;
  /// "now as stored" for each.
  [[nodiscard]] const std::vector<std::string>& guesses() const { return guesses_; }

 private:
  std::map<std::string, Row> renames_;
  std::vector<std::string> guesses_;
};

/// Only their order tells cases of one name apart, which says nothing once their number has
/// changed. Gives that reason for each such row of `now`.
std::map<std::string, Reason> doubts_about_namesakes(const std::vector<Figure>& stored,
                                                     const std::vector<Figure>& now);

/// Gives each stored row the name that it has `now`. The result is a note on any guesses.
std::vector<std::string> follow_renames(std::vector<Figure>& stored,
                                        const std::vector<Figure>& now);

}  // namespace benchgate
