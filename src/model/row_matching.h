// Matches the candidate's rows with stored ones, which are a baseline's or the reference's. Names
// alone won't do: a row's name is as short as its report allows, so `BenchmarkSum` becomes
// `BenchmarkSum-8` once `BenchmarkSum-16` stands beside it.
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
  /// decides between several matches, because spreadsheets and people change it.
  [[nodiscard]] const Figure* find(const Figure& like) const;

 private:
  using Entry = std::pair<std::size_t, const Figure*>;
  /// A sorted vector, which is cheaper to build than a hash table. Figures of one hash keep their
  /// order.
  std::vector<Entry> by_hash_;
};

/// The names that the figure's row may have had in another run.
std::vector<std::string> other_row_names(const Figure& figure);

/// A stored row that lacks a full name may match several of the candidate's. `by_order` takes the
/// first of them.
enum class Guessing { never, by_order };

/// The stored rows that have another name in the candidate.
class RowRenames {
 public:
  struct Row {
    std::string name;
    FullName full_name;
  };

  RowRenames(const std::vector<Figure>& stored, const std::vector<Figure>& candidate,
             Guessing guessing);

  void apply(Figure& stored) const;
  /// Each guess, as "<the candidate's name> as <the stored name>".
  [[nodiscard]] const std::vector<std::string>& guesses() const { return guesses_; }

 private:
  std::map<std::string, Row> renames_;
  std::vector<std::string> guesses_;
};

/// Cases of one name are told apart only by their order, which is no guide once their number has
/// changed. Gives each such row of the candidate the reason why it can't be compared.
std::map<std::string, Reason> doubts_about_namesakes(const std::vector<Figure>& stored,
                                                     const std::vector<Figure>& candidate);

/// Gives each stored row the name that it has in the candidate. Returns a note on any guesses.
std::vector<std::string> follow_renames(std::vector<Figure>& stored,
                                        const std::vector<Figure>& candidate);

}  // namespace benchgate
