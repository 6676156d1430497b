#include "reference/tools/cmake.h"

#include <charconv>
#include <utility>

#include "formats/pattern.h"
#include "model/console_only.h"
#include "model/error.h"
#include "model/text.h"
#include "os/cpus.h"
#include "os/file.h"
#include "os/system.h"
#include "reference/tools/git.h"

namespace benchgate::reference {
namespace {

std::string_view without_quotes(std::string_view text, char quote) {
  const bool quoted = text.size() > 1 && text.starts_with(quote) && text.ends_with(quote);
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string from_hexadecimal(std::string_view digits) {
  std::string bytes;
  for (std::size_t at = 0; at + 2 <= digits.size(); at += 2) {
    unsigned char byte = 0;
    std::from_chars(digits.data() + at, digits.data() + at + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace

Cache read_cache(const Path& build) {
  const std::string text = os::try_read(build / "CMakeCache.txt").value_or("");
  Cache cache;
  for (const std::string_view line : split(text, '\n')) {
    const std::size_t equals = line.find('=');
    const std::size_t colon = line.rfind(':', equals);
    if (line.starts_with('#') || line.starts_with("//") || equals == line.npos || colon > equals) {
      continue;
    }
    cache[std::string(without_quotes(line.substr(0, colon), '"'))] = {
        std::string(line.substr(colon + 1, equals - colon - 1)),
        std::string(without_quotes(line.substr(equals + 1), '\''))};
  }
  return cache;
}

std::string value_in(const Cache& cache, const std::string& name) {
  const auto found = cache.find(name);
  return found == cache.end() ? "" : found->second.value;
}

bool uses_ninja(const Cache& cache) {
  return value_in(cache, "CMAKE_GENERATOR").starts_with("Ninja");
}

std::map<std::string, std::string> options_among(const std::vector<std::string>& arguments) {
  std::map<std::string, std::string> options;
  std::string_view previous;
  for (std::string_view word : arguments) {
    if (std::exchange(previous, word) != "-D") {
      if (!word.starts_with("-D") || word == "-D") continue;
      word.remove_prefix(2);
    }
    options[std::string(word.substr(0, word.find_first_of(":=")))] =
        word.substr(word.find('=') + 1);
  }
  return options;
}

std::map<std::string, std::string> typed_options(const Cache& cache) {
  std::map<std::string, std::string> typed;
  const std::string names = value_in(cache, "_BENCHGATE_USER_OPTIONS");
  for (const std::string_view name : split(names, ';')) {
    const auto found = cache.find(std::string(name));
    if (found != cache.end()) typed[found->first] = found->second.value;
  }
  const std::string lines = value_in(cache, "_BENCHGATE_COMMAND_LINES");
  for (const std::string_view line : split(lines, ';')) {
    const std::string words = from_hexadecimal(line);
    const auto arguments = split(words, '\0');
    for (const auto& [name, value] : options_among({arguments.begin(), arguments.end()})) {
      if (typed.contains(name)) typed[name] = value;
    }
  }
  return typed;
}

std::optional<Path> output_folder(const std::string& name, const CacheEntry& entry) {
  static const std::vector<std::string> names = {
      "*_OUTPUT_DIRECTORY",    "*_OUTPUT_DIRECTORY_*",    "*_OUTPUT_PATH",
      "CMAKE_INSTALL_PREFIX",  "CMAKE_INSTALL_*DIR",      "CMAKE_STAGING_PREFIX",
      "FETCHCONTENT_BASE_DIR", "CMAKE_*_MODULE_DIRECTORY"};
  // These two are CMake's own defaults, where programs look for files and no build writes.
  const bool system_wide = entry.value == "/usr/local" || name == "CMAKE_INSTALL_OLDINCLUDEDIR";
  if (!entry.value.starts_with('/') || system_wide || !any_glob_matches(names, name)) {
    return std::nullopt;
  }
  const std::size_t expression = entry.value.find("$<");
  return expression == std::string::npos ? entry.value
                                         : os::parent_folder(entry.value.substr(0, expression));
}

Command cmake_command(const Project& project, std::vector<std::string> arguments,
                      std::vector<std::string> environment) {
  arguments.insert(arguments.begin(), project.cmake);
  for (std::string& name : without_git_variables()) environment.push_back(std::move(name));
  // A make above us must not lend this one a job server that it can't reach.
  environment.emplace_back("MAKEFLAGS=");
  if (!os::environment("CMAKE_BUILD_PARALLEL_LEVEL")) {
    environment.push_back(fmt::format("CMAKE_BUILD_PARALLEL_LEVEL={}", os::usable_cpus()));
  }
  return {.words = std::move(arguments),
          .environment = std::move(environment),
          .timeout = std::chrono::hours(12)};
}

std::string cmake_word(const std::string& text) {
  std::string bar = "=";
  while ((text + ']').find(']' + bar + ']') != std::string::npos) bar += '=';
  // CMake drops a newline that comes first, so the text may start with one of its own.
  return fmt::format("[{0}[\n{1}]{0}]", bar, text);
}

std::vector<std::string> items_of(const std::string& list) {
  std::vector<std::string> items;
  for (const std::string_view item : split(list, ';')) {
    if (!item.empty()) items.emplace_back(item);
  }
  return items;
}

Step::Step(const Command& command, const Command& watched, Path its_log)
    : shown{{command.words.begin(), command.words.begin() + 3}}, log(std::move(its_log)) {
  os::make_folders(log.parent_path());
  outcome = os::run(watched, {.service_log = log, .may_tidy_up = true});
}

std::string Step::first_error() const {
  if (succeeded()) return "";
  const std::string text = strip_colour(os::read_text(log));
  formats::Pattern error(
      R"(^CMake Error.*(\n  .*)*|^.*(error: |undefined reference|No rule to make).*)");
  return error.search(text) ? console_only(error.group(0).value_or(""))
                            : os::describe_end(shown, outcome);
}

void Step::require(const std::string& failure, const std::string& advice) const {
  if (succeeded()) return;
  fail("{}: {}\nthe whole log is {}{}", failure, os::describe_failure(shown, outcome), log.native(),
       advice);
}

}  // namespace benchgate::reference
