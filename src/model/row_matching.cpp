#include "model/row_matching.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "model/text.h"

namespace benchgate {
namespace {

std::size_t hash_of_name(const Figure& figure) {
  const std::hash<std::string> hash;
  return hash(figure.row) * 31 + hash(lowercase(figure.metric.name));
}

/// Where the tool's own name for the case starts in the row.
std::size_t start_of_case(const Figure& figure) {
  const std::size_t length = figure.benchmark.size();
  const bool under_benchmark = length > 0 && figure.row.starts_with(figure.benchmark) &&
                               figure.row.size() > length && figure.row[length] == '/';
  return under_benchmark ? length + 1 : 0;
}

/// "same" for hyperfine's "same (n = 1)"; else empty.
std::string_view without_parameters(std::string_view row) {
  if (!row.ends_with(')')) return {};
  const std::size_t equals = row.rfind(" = ");
  const std::size_t open = equals == row.npos ? equals : row.rfind(" (", equals);
  return open == row.npos ? std::string_view() : row.substr(0, open);
}

/// The row without Go's package, its processor suffix, or both; or without hyperfine's parameters.
std::vector<std::string> shorter_names(const Figure& figure) {
  const std::string& row = figure.row;
  if (const auto bare = without_parameters(row); !bare.empty()) return {std::string(bare)};
  const std::size_t start = start_of_case(figure);
  const std::size_t function = row.find("Benchmark", start);
  if (function == row.npos || (function > start && row[function - 1] != '/')) return {};
  const std::size_t dash = row.find_last_not_of("0123456789");
  const std::size_t suffix = row[dash] == '-' && dash + 1 < row.size() ? row.size() - dash : 0;
  std::vector<std::string> names;
  if (suffix > 0) names.push_back(row.substr(0, dash));
  if (function == start) return names;
  const std::string bare = row.substr(0, start) + row.substr(function);
  names.push_back(bare);
  if (suffix > 0) names.push_back(bare.substr(0, bare.size() - suffix));
  return names;
}

/// The row with all that it leaves out, then with either part of that.
std::vector<std::string> longer_names(const Figure& figure) {
  if (figure.full_name.empty()) return {};
  const std::string_view before = figure.full_name.before();
  const std::string after(figure.full_name.after());
  const std::string with_before = std::string(figure.row).insert(start_of_case(figure), before);
  if (before.empty() || after.empty()) return {with_before + after};
  return {with_before + after, with_before, figure.row + after};
}

std::string longest_name(const Figure& figure) {
  return figure.full_name.empty() ? figure.row : longer_names(figure)[0];
}

std::string plain_row(const Figure& figure) { return plain_name(figure.row); }

using RowSet = std::set<std::string_view>;

/// Counts the rows called `name`, `name#2` and so on.
int namesakes_among(const RowSet& rows, const std::string& name) {
  int count = 0;
  while (rows.contains(count == 0 ? name : fmt::format("{}#{}", name, count + 1))) ++count;
  return count;
}

/// The rows that are not matched yet. Each is represented by its first figure.
class FreeRows {
 public:
  explicit FreeRows(const std::vector<Figure>& figures) : by_name_(figures.size()) {
    for (const Figure& figure : figures) {
      if (by_name_.try_emplace(figure.row, &figure).second) in_order_.push_back(&figure);
    }
  }

  [[nodiscard]] const Figure* find(std::string_view row) const {
    const auto found = by_name_.find(row);
    return found == by_name_.end() ? nullptr : found->second;
  }
  void take(const Figure& figure) { by_name_.erase(figure.row); }

  [[nodiscard]] std::vector<const Figure*> left() {
    std::erase_if(in_order_, [&](const Figure* figure) { return find(figure->row) == nullptr; });
    return in_order_;
  }

 private:
  std::unordered_map<std::string_view, const Figure*> by_name_;
  std::vector<const Figure*> in_order_;
};

/// Pairs rows, from the surest evidence to the least sure.
class RowMatcher {
 public:
  RowMatcher(const std::vector<Figure>& stored, const std::vector<Figure>& candidate)
      : all_stored_(stored), all_candidate_(candidate), stored_(stored), candidate_(candidate) {
    for (const Figure* const row : candidate_.left()) {
      const Figure* const same = stored_.find(row->row);
      if (same != nullptr && same->full_name == row->full_name) match(same, row);
    }
    match_by(longest_name);
    match_longer_names();
    for (const Figure* const row : candidate_.left()) match(stored_.find(row->row), row);
    match_by(plain_row);
  }

  std::vector<std::string> guess_by_order() {
    if (candidate_.left().empty() || stored_.left().empty()) return {};
    // If stored rows already have longer forms of a name, the stored row with the bare name is a
    // different case, and must not be guessed at.
    std::set<std::string> told_apart;
    for (const Figure& figure : all_stored_) {
      for (std::string& name : shorter_names(figure)) told_apart.insert(std::move(name));
    }
    std::vector<std::string> guesses;
    std::map<std::string, int> places;
    for (const Figure* const row : FreeRows(all_candidate_).left()) {
      for (std::string name : shorter_names(*row)) {
        if (told_apart.contains(name)) continue;
        // The first release numbered the commands that only their parameters tell apart.
        const int place = without_parameters(row->row).empty() ? 1 : ++places[name];
        if (place > 1) name += fmt::format("#{}", place);
        const Figure* const stored = stored_.find(name);
        if (stored != nullptr && stored->full_name.empty() && match(stored, row)) {
          guesses.push_back(fmt::format("{} as {}", row->row, name));
        }
      }
    }
    return guesses;
  }

  /// An unmatched stored row is renamed too if another row has taken its name, so that the two
  /// don't collide.
  std::map<std::string, RowRenames::Row> renames() && {
    for (const std::string_view name : claimed_) {
      const Figure* const row = stored_.find(name);
      if (row == nullptr) continue;
      renames_[row->row] = {row->full_name.empty() ? row->row + "#2" : longest_name(*row)};
    }
    return std::move(renames_);
  }

 private:
  void match_by(std::string (*name_of)(const Figure&)) {
    std::unordered_map<std::string, const Figure*> by_name;
    for (const Figure* const row : stored_.left()) by_name.emplace(name_of(*row), row);
    for (const Figure* const row : candidate_.left()) {
      if (const auto found = by_name.find(name_of(*row)); found != by_name.end())
        match(found->second, row);
    }
  }

  void match_longer_names() {
    for (const Figure* const row : candidate_.left()) {
      for (const std::string& name : longer_names(*row)) match(stored_.find(name), row);
    }
    for (const Figure* const row : stored_.left()) {
      for (const std::string& name : longer_names(*row)) match(row, candidate_.find(name));
    }
  }

  bool match(const Figure* stored, const Figure* candidate) {
    if (stored == nullptr || candidate == nullptr) return false;
    if (stored_.find(stored->row) == nullptr || candidate_.find(candidate->row) == nullptr)
      return false;
    // In Go, `size` on 64 processors has the same full name as `size-64` on one. If both lists have
    // both rows, the machine has changed and no row was renamed.
    if (stored->row != candidate->row && candidate_.find(stored->row) != nullptr &&
        stored_.find(candidate->row) != nullptr) {
      return false;
    }
    stored_.take(*stored);
    candidate_.take(*candidate);
    if (stored->row == candidate->row) return true;
    renames_[stored->row] = {candidate->row, candidate->full_name};
    claimed_.push_back(candidate->row);
    return true;
  }

  const std::vector<Figure>& all_stored_;
  const std::vector<Figure>& all_candidate_;
  FreeRows stored_;
  FreeRows candidate_;
  std::map<std::string, RowRenames::Row> renames_;
  std::vector<std::string_view> claimed_;
};

}  // namespace

FigureIndex::FigureIndex(const std::vector<Figure>& figures) {
  by_hash_.reserve(figures.size());
  for (const Figure& figure : figures) by_hash_.emplace_back(hash_of_name(figure), &figure);
  std::ranges::sort(by_hash_);
}

const Figure* FigureIndex::find(const Figure& like) const {
  const Figure* in_other_case = nullptr;
  const std::size_t hash = hash_of_name(like);
  for (auto entry = std::ranges::lower_bound(by_hash_, hash, {}, &Entry::first);
       entry != by_hash_.end() && entry->first == hash; ++entry) {
    const Figure* const figure = entry->second;
    if (figure->row != like.row) continue;
    if (figure->metric.name == like.metric.name) return figure;
    if (lowercase(figure->metric.name) == lowercase(like.metric.name)) in_other_case = figure;
  }
  return in_other_case;
}

std::vector<std::string> other_row_names(const Figure& figure) {
  std::vector<std::string> names = shorter_names(figure);
  std::ranges::move(longer_names(figure), std::back_inserter(names));
  return names;
}

RowRenames::RowRenames(const std::vector<Figure>& stored, const std::vector<Figure>& candidate,
                       Guessing guessing) {
  const auto has_one_name = [](const Figure& figure) {
    return is_ascii(figure.row) && other_row_names(figure).empty();
  };
  const bool nothing_left_out = std::ranges::all_of(stored, &FullName::empty, &Figure::full_name);
  if (stored.empty() || (nothing_left_out && std::ranges::all_of(candidate, has_one_name))) return;
  RowMatcher matcher(stored, candidate);
  if (guessing == Guessing::by_order) guesses_ = matcher.guess_by_order();
  renames_ = std::move(matcher).renames();
}

void RowRenames::apply(Figure& stored) const {
  const auto renamed = renames_.find(stored.row);
  if (renamed == renames_.end()) return;
  // A table that records no benchmark for a row gives it the row's own name.
  if (stored.benchmark == stored.row) stored.benchmark = renamed->second.name;
  stored.row = renamed->second.name;
  stored.full_name = renamed->second.full_name;
}

std::map<std::string, Reason> doubts_about_namesakes(const std::vector<Figure>& stored,
                                                     const std::vector<Figure>& candidate) {
  std::set<std::string> names;
  for (const auto* figures : {&stored, &candidate}) {
    for (const Figure& figure : *figures) {
      if (figure.row.ends_with("#2")) names.insert(figure.row.substr(0, figure.row.size() - 2));
    }
  }
  if (names.empty()) return {};
  RowSet stored_rows;
  RowSet candidate_rows;
  for (const Figure& figure : stored) stored_rows.insert(figure.row);
  for (const Figure& figure : candidate) candidate_rows.insert(figure.row);
  std::map<std::string, Reason> doubts;
  for (const std::string& name : names) {
    const int before = namesakes_among(stored_rows, name);
    const int after = namesakes_among(candidate_rows, name);
    for (int place = 1; before > 0 && before != after && place <= after; ++place) {
      doubts[place == 1 ? name : fmt::format("{}#{}", name, place)] = {
          Why::namesakes, {name, std::to_string(before), std::to_string(after)}};
    }
  }
  return doubts;
}

std::vector<std::string> follow_renames(std::vector<Figure>& stored,
                                        const std::vector<Figure>& candidate) {
  const RowRenames renames(stored, candidate, Guessing::by_order);
  for (Figure& figure : stored) renames.apply(figure);
  if (renames.guesses().empty()) return {};
  return {"these rows are taken to be stored under a shorter name, until they are saved again: " +
          first_few(renames.guesses())};
}

}  // namespace benchgate
