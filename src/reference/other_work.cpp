#include "reference/other_work.h"

#include <algorithm>
#include <map>

#include "model/console_only.h"
#include "model/text.h"
#include "reference/folders.h"

namespace benchgate::reference {
namespace {

/// A target may be renamed or moved, and still be given the same work.
std::string words_of(const Command& command, const NamedPaths& named) {
  std::vector<std::string> words = command.words;
  for (std::string& word : words) {
    if (named.targets.contains(word)) word = "<program>";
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

std::vector<std::string> differing_files(const NamedPaths& named, const PathMap& paths,
                                         const spec::Catalog& today) {
  const std::string top = os::real_path(today.source_dir);
  std::set<std::string> files;
  for (const std::string& path : named.data) {
    const auto twin = os::exists(path) ? paths.twin_of(path) : std::nullopt;
    const std::string real = os::real_path(path);
    // What was built, and a folder of sources, differ in any change.
    if (!twin || lies_in(top, real) || os::exists(path + "/CMakeLists.txt") ||
        (lies_in(real, os::real_path(today.binary_dir)) && !named.fed.contains(path)) ||
        os::holds_machine_code(real)) {
      continue;
    }
    for (const std::string& place : differing_places(path, *twin)) {
      files.insert(replace_all(real + place, top + '/', ""));
    }
  }
  return {files.begin(), files.end()};
}

}  // namespace

WorkComparison::WorkComparison(const Reference& reference, const spec::Catalog& today,
                               const std::string& id)
    : theirs_(reference.as_written()), paths_(reference.paths), id_(id) {
  for (const std::string& its_id : {id, today.header(id).suite + ".suite"}) {
    named_.add_spec(today, its_id, reference.paths);
    named_.add_spec(theirs_, its_id, reference.paths);
  }
  // Without a library, the sources are themselves the code that is measured.
  const spec::Layer& own = today.layers(id)[0];
  if (own.has("LINK_LIBRARIES"))
    named_.data.insert(os::resolve(own.source_dir, own.all("SOURCES").at(0)));
  files_ = differing_files(named_, reference.paths, today);
}

std::vector<Reason> WorkComparison::differences(const Source& theirs, const Source& ours) const {
  std::vector<Reason> reasons;
  const auto compare = [&](const char* part, const std::string& before, const std::string& now) {
    if (paths_.mean_the_same(before, now)) return;
    reasons.push_back({Why::other_work,
                       {part, console_only(around_difference(before, now)),
                        console_only(around_difference(now, before))}});
  };
  compare("command", words_of(theirs.command, named_), words_of(ours.command, named_));
  compare("input", input_of(theirs.command), input_of(ours.command));
  compare("environment", environment_of(theirs.command), environment_of(ours.command));
  if (reasons.empty() && !files_.empty())
    reasons.push_back({Why::other_files, {first_few(files_)}});
  return reasons;
}

}  // namespace benchgate::reference
