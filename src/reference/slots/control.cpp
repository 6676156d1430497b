#include "reference/slots/control.h"

#include <algorithm>

#include "model/console_only.h"
#include "model/text.h"

namespace benchgate::reference {
namespace {

using WordSet = std::set<std::string>;

[[noreturn]] void refuse_difference(const std::string& difference) {
  fail(
      "your project comes out differently when it is configured afresh: {}\n"
      "if a variable was set only while you configured, set it for this run too, or give its "
      "effect "
      "with -D; if your build is out of date, run cmake again",
      difference);
}

/// The words that compile and link a target, spelt alike for the user's build and the slot's. Their
/// order and repeats don't count, since a project may add to its flags at each configure.
WordSet words_of(const BuildCommands& commands, const std::string& target, const Path& file,
                 const Slot& slot) {
  WordSet written =
      commands.compile_words.contains(target) ? commands.compile_words.at(target) : WordSet();
  // A shared library is linked under a name that ends with its version.
  const std::string name = real(file.parent_path()) / file.filename();
  if (const auto link = commands.links.lower_bound(name);
      link != commands.links.end() && (link->first.native() + '.').starts_with(name + '.')) {
    written.insert(link->second.words.begin(), link->second.words.end());
  }
  written.erase(slot.private_file("compile.sh"));
  WordSet words;
  for (const std::string& each : written) {
    std::string word = slot.paths.moved(slot.as_users(each), always);
    // CMake pads a search path to the length that it has once installed.
    word.erase(word.find_last_not_of(':') + 1);
    // The way to one of the build's own files depends on where the build stands.
    const bool is_own =
        !word.starts_with('-') && (!word.starts_with('/') || lies_in(word, slot.slot_folder));
    words.insert(is_own ? os::file_name(word)
                        : PathMap::everywhere().moved(slot.as_users(word), always));
  }
  return words;
}

std::string defined_name(const std::string& word) {
  return word.starts_with("-D") ? word.substr(2, word.find('=') - 2) : "";
}

}  // namespace

std::vector<std::string> require_as_users(const Slot& candidate) {
  if (!candidate.project ||
      declared_tests(*candidate.project) != declared_tests(candidate.user.project)) {
    refuse_difference("it declares other benchmarks");
  }
  const BuildCommands commands(*candidate.project);
  WordSet other_values;
  for (const auto& [name, target] : candidate.model.closure_of(programs_target)) {
    const Path file = target->file.empty() ? candidate.build : target->file;
    const WordSet users =
        words_of(candidate.user.commands, name, candidate.as_users(file), candidate);
    const WordSet own = words_of(commands, name, file, candidate);
    for (const auto& [words, others] : {std::pair(&users, &own), std::pair(&own, &users)}) {
      for (const std::string& word : *words) {
        if (others->contains(word)) continue;
        const std::string defined = defined_name(word);
        if (defined.empty() || std::ranges::count(*others, defined, defined_name) == 0) {
          refuse_difference(fmt::format("only {} build has `{}` for the target {}",
                                        words == &users ? "your" : "the fresh", console_only(word),
                                        name));
        }
        other_values.insert(defined);
      }
    }
  }
  if (other_values.empty()) return {};
  return {fmt::format("{} is defined with another value than in your build",
                      first_few({other_values.begin(), other_values.end()}))};
}

void require_own_outputs(const Slot& slot) {
  for (const auto& [name, target] : slot.model.closure_of(programs_target)) {
    if (target->file.empty() || lies_in(real(target->file), slot.slot_folder)) continue;
    fail("both sides would build {}, and so would you\n{}", target->file.native(),
         own_outputs_advice);
  }
}

std::vector<std::string> differing_options(const Side& reference, const Side& candidate,
                                           const std::map<std::string, std::string>& given) {
  const Cache of_candidate = read_cache(candidate.build);
  const PathMap to_reference = reference.paths_from(candidate);
  std::vector<std::string> notes;
  for (const auto& [name, entry] : read_cache(reference.build)) {
    // An option that only one commit declares is part of the change.
    const std::string own = value_in(of_candidate, name);
    if (!entry.is_option() || name == "BENCHGATE_EXECUTABLE" ||
        !(of_candidate.contains(name) || given.contains(name)) ||
        to_reference.mean_the_same(entry.value, own)) {
      continue;
    }
    notes.push_back(fmt::format("the option {} is '{}' in the reference, and '{}' in the candidate",
                                name, reference.as_users(entry.value), candidate.as_users(own)));
  }
  return notes;
}

std::string declared_tests(const spec::Catalog& project) {
  std::string text;
  for (const Project::Suite& suite : project.suites) {
    text += suite.name + '\n';
    for (const std::string& id : suite.guard_ids) text += id;
    for (const IndexEntry& entry : project.index(suite.name)) text += entry.id;
  }
  return text;
}

}  // namespace benchgate::reference
