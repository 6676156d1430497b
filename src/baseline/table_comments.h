// What a baseline table's comments say about its figures; docs/lookup/files.md has the grammar.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/results.h"

namespace benchgate::baseline {

inline constexpr int table_version = 1;

/// The comments of one table. The text must outlive it.
class TableComments {
 public:
  TableComments(std::string_view text, std::string_view file);

  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] bool versioned() const { return versioned_; }
  /// The comment lines that a person wrote, in a form that is never read back as a setting.
  [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }

  /// The name under which a comment describes this heading, in any letter case; else empty.
  [[nodiscard]] std::string described_name(const std::string& heading) const;
  /// A figure with the column's metric and limits.
  [[nodiscard]] Figure column(const std::string& name) const;
  /// The benchmark that gave the row, where a comment tells.
  [[nodiscard]] std::optional<std::string_view> owner(std::string_view row) const;
  /// Applies what sets this one figure apart from its column and row.
  void refine(Figure& figure) const;
  /// The rows in which the benchmark owns single figures, though perhaps not the row.
  [[nodiscard]] std::vector<std::string> rows_shared_with(std::string_view benchmark) const;

 private:
  struct Settings {
    std::string_view words;
    std::size_t line = 0;
  };
  using SettingsByName = std::unordered_map<std::string, Settings>;

  void read_version(std::string_view comment, std::size_t line);
  bool read_origin(std::string_view comment);
  bool read_description(std::string_view comment, std::size_t line);
  void apply(const Settings& settings, Figure& figure) const;

  std::string_view file_;
  bool versioned_ = false;
  Origin origin_;
  std::vector<std::string> remarks_;
  SettingsByName columns_;
  SettingsByName figures_;
  /// By row, or by the prefix "benchmark/" of many rows.
  std::map<std::string, std::string, std::less<>> row_owners_;
  std::map<std::string, std::string, std::less<>> prefix_owners_;
};

/// The metric and limits of a column that no comment describes.
Figure column_by_name(std::string_view name);

/// The settings, each after a space, that turn `base` into `figure`.
std::string format_settings(const Figure& figure, const Figure& base);

}  // namespace benchgate::baseline
