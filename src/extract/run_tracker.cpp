#include "extract/run_tracker.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "model/error.h"
#include "model/text.h"

namespace benchgate::extract {

RunLength RunLength::parse(std::string_view text) {
  std::string_view digits = trim(text);
  RunLength length{.or_more = digits.ends_with('+')};
  digits = trim(digits.substr(0, digits.size() - (length.or_more ? 1 : 0)));
  const char* const end = digits.data() + digits.size();
  const auto [stop, status] = std::from_chars(digits.data(), end, length.lines);
  if (status != std::errc() || stop != end || length.lines == 0) {
    fail("'{}' is not a RUN_LENGTH; write 6 for exactly six lines, or 6+ for six or more", text);
  }
  return length;
}

std::optional<MarkedRun> RunTracker::add(std::string_view name, bool marked, std::size_t line) {
  Group& group = find(name);
  ++group.tally.selected;
  if (!marked) return close(group);
  ++group.tally.marked;
  if (group.open.length++ == 0) group.open.first_line = line;
  group.open.last_line = line;
  return std::nullopt;
}

std::vector<MarkedRun> RunTracker::finish() {
  std::vector<MarkedRun> runs;
  for (Group& group : groups_) {
    if (const auto run = close(group)) runs.push_back(*run);
  }
  return runs;
}

std::vector<GroupTally> RunTracker::tallies() const {
  std::vector<GroupTally> tallies;
  tallies.reserve(groups_.size());
  for (const Group& group : groups_) tallies.push_back(group.tally);
  return tallies;
}

RunTracker::Group& RunTracker::find(std::string_view name) {
  if (const auto known = positions_.find(name); known != positions_.end()) {
    return groups_[known->second];
  }
  name_bytes_ += name.size();
  if (groups_.size() == max_groups || name_bytes_ > max_group_name_bytes) {
    fail("GROUP_BY is over the limit of {} values or {} MiB; group by a field that repeats",
         max_groups, max_group_name_bytes >> 20);
  }
  positions_.emplace(name, groups_.size());
  return groups_.emplace_back(Group{.tally = {.name = std::string(name)}});
}

std::optional<MarkedRun> RunTracker::close(Group& group) {
  if (group.open.length == 0) return std::nullopt;
  MarkedRun run = std::exchange(group.open, {});
  group.tally.longest = std::max(group.tally.longest, run.length);
  if (!wanted_ || !wanted_->admits(run.length)) return std::nullopt;
  ++group.tally.runs;
  run.group = group.tally.name;
  return run;
}

}  // namespace benchgate::extract
