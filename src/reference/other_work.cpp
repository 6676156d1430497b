#include "reference/other_work.h"

#include <algorithm>
#include <map>

#include "model/console_only.h"
#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

/// A target may be renamed or moved, and still be given the same work.
std::string words_of(const Command& command, const Paths& targets) {
  std::vector<std::string> words = command.words;
  for (std::string& word : words) {
    if (targets.contains(word)) word = "<program>";
  }
  return shell_line(words);
}

std::string environment_of(const Command& command) {
  std::map<std::string, std::string> entries;
  for (const std::string& entry : command.environment) {
    entries[entry.substr(0, entry.find('='))] = entry;
  }
  std::vector<std::string> words;
  words.reserve(entries.size());
  for (const auto& [name, entry] : entries) words.push_back(entry);
  return shell_line(words);
}

std::string input_of(const Command& command) {
  return (command.input_file.empty() ? "" : "< " + command.input_file + ' ') + command.input;
}

/// A long text is cut to the part around its first difference from the other.
std::string around_difference(const std::string& text, const std::string& other) {
  constexpr std::size_t reach = 100;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(text, other).in1 - text.begin());
  const std::size_t start = same > reach ? character_start(text, same - reach) : 0;
  const std::size_t end =
      same + reach < text.size() ? character_start(text, same + reach) : text.size();
  return fmt::format("{}{}{}", start > 0 ? "..." : "",
                     replace_all(text.substr(start, end - start), "\n", "\\n"),
                     end < text.size() ? "..." : "");
}

Paths differing_files(const NamedPaths& named, const Side& side, const PathMap& across) {
  Paths files;
  for (const Path& path : named.data) {
    const auto twin = os::exists(path) ? across.twin_of(path) : std::nullopt;
    // What was built, and a folder of sources, differ in any change.
    if (!twin || lies_in(side.source, real(path)) || os::exists(path / "CMakeLists.txt") ||
        (lies_in(real(path), side.build) && !named.fed.contains(path)) ||
        os::holds_machine_code(path)) {
      continue;
    }
    for (const Twins& place : differing_places(path, *twin))
      files.insert(real(side.as_users(place.from)));
  }
  return files;
}

}  // namespace

WorkComparison::WorkComparison(const Side& reference, const Side& candidate, const std::string& id)
    : reference_(reference),
      candidate_(candidate),
      of_reference_(reference.specs),
      of_candidate_(candidate.specs),
      to_reference_(reference.paths_from(candidate)),
      id_(id) {
  for (const Side* side : {&reference, &candidate}) {
    const bool is_reference = side == &reference;
    const spec::Catalog& project = is_reference ? of_reference_ : of_candidate_;
    NamedPaths named;
    for (const std::string& its_id : {id, project.header(id).suite + ".suite"})
      named.add_spec(project, its_id);
    files_.merge(
        differing_files(named, *side, is_reference ? to_reference_.reversed() : to_reference_));
    targets_.merge(named.targets);
  }
}

std::vector<Reason> WorkComparison::differences(const Source& reference,
                                                const Source& candidate) const {
  std::vector<Reason> reasons;
  const auto compare = [&](const char* part, const std::string& in_reference,
                           const std::string& in_candidate) {
    if (to_reference_.mean_the_same(in_reference, in_candidate)) return;
    const std::string shown_reference = reference_.as_users(in_reference);
    const std::string shown_candidate = candidate_.as_users(in_candidate);
    reasons.push_back({Why::other_work,
                       {part, console_only(around_difference(shown_reference, shown_candidate)),
                        console_only(around_difference(shown_candidate, shown_reference))}});
  };
  compare("command", words_of(reference.command, targets_), words_of(candidate.command, targets_));
  compare("input", input_of(reference.command), input_of(candidate.command));
  compare("environment", environment_of(reference.command), environment_of(candidate.command));
  if (reasons.empty() && !files_.empty())
    reasons.push_back(
        {Why::other_files, {names_from(real(candidate_.as_users(candidate_.source)), files_)}});
  return reasons;
}

}  // namespace benchgate::reference
