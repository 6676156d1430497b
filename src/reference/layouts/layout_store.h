// The layouts that were linked before, kept for a program's other benchmarks and for later runs.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "model/unit.h"

namespace benchgate::reference {

/// Linked files are named by their real paths. What is kept of one goes when the build changes it.
class LayoutStore {
 public:
  static constexpr std::int64_t usual_capacity = std::int64_t{1} << 30;

  explicit LayoutStore(std::string folder, std::int64_t capacity = usual_capacity);

  /// What the first link of the file showed.
  struct Trial {
    Milliseconds time{0};
    /// Why it can't be linked again, if it can't.
    std::string fault;
  };

  std::optional<Trial> trial_of(const std::string& file);
  void record(const std::string& file, const Trial& trial);

  [[nodiscard]] bool has(const std::string& file, long layout) const;
  /// Puts a copy at `place`. False if there is none.
  bool fetch(const std::string& file, long layout, const std::string& place) const;
  /// Keeps a copy of `place` if there is room, which it makes by dropping other programs' layouts.
  void keep(const std::string& file, long layout, const std::string& place);

 private:
  [[nodiscard]] std::string folder_of(const std::string& file) const;
  std::int64_t bytes_kept();

  std::string folder_;
  std::int64_t capacity_;
  std::optional<std::int64_t> bytes_;
  /// The folders of the files that were asked about.
  std::set<std::string> in_use_;
};

}  // namespace benchgate::reference
