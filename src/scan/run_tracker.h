// Runs of consecutive marked lines, for RUN_LENGTH and GROUP_BY.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchgate::scan {

inline constexpr std::size_t max_groups = 500'000;
inline constexpr std::size_t max_group_name_bytes = std::size_t{32} << 20;

/// Which runs count: "6" is exactly six lines, "6+" six or more.
struct RunLength {
  static RunLength parse(std::string_view text);
  [[nodiscard]] bool admits(std::size_t length) const {
    return length == lines || (or_more && length > lines);
  }

  std::size_t lines = 1;
  bool or_more = false;
};

struct MarkedRun {
  std::string_view group;
  std::size_t length = 0;
  std::size_t first_line = 0;
  std::size_t last_line = 0;
};

struct GroupTally {
  std::string name;
  std::size_t selected = 0;
  std::size_t marked = 0;
  std::size_t runs = 0;
  /// The longest stretch of marked lines, whether it counted or not.
  std::size_t longest = 0;
};

/// Follows the runs of marked lines in each group on its own, because groups' lines interleave.
class RunTracker {
 public:
  /// With no length, no run counts and only the tallies are kept.
  explicit RunTracker(std::optional<RunLength> wanted) : wanted_(wanted) {}

  /// Takes a selected line, and gives the counted run that it ended.
  std::optional<MarkedRun> add(std::string_view group, bool marked, std::size_t line);
  /// Ends the runs that are still open, and gives those that count.
  std::vector<MarkedRun> finish();
  /// In order of first appearance.
  [[nodiscard]] std::vector<GroupTally> tallies() const;

 private:
  struct Group {
    GroupTally tally;
    MarkedRun open;
    std::uint64_t hash = 0;
  };

  std::uint32_t& position_of(std::string_view name);
  Group& find(std::string_view name);
  std::optional<MarkedRun> close(Group& group);

  std::optional<RunLength> wanted_;
  std::vector<Group> groups_;
  /// An open-addressed table of positions in `groups_`, from 1. It is asked once a line, where
  /// std::unordered_map took a sixth of a whole scan.
  std::vector<std::uint32_t> positions_ = std::vector<std::uint32_t>(1024);
  std::size_t name_bytes_ = 0;
};

}  // namespace benchgate::scan
