#include "os/launch.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "model/text.h"
#include "os/process.h"
#include "os/process_tree.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

constexpr std::size_t page_bytes = 4096;
constexpr std::size_t stack_alignment = 16;
/// The kernel itself moves the stack by up to this much within its pages.
constexpr std::size_t stack_range = 2 * page_bytes;

/// The runner's environment with the command's changes. The pointers are valid while the command
/// is.
std::vector<char*> environment_for(const Command& command) {
  std::vector<char*> entries;
  for (char** entry = environment_entries(); *entry != nullptr; ++entry) entries.push_back(*entry);
  for (const std::string& entry : command.environment) {
    const std::string name = entry.substr(0, entry.find('=')) + '=';
    std::erase_if(entries, [&](std::string_view old) { return old.starts_with(name); });
    if (entry.starts_with(name)) entries.push_back(const_cast<char*>(entry.c_str()));
  }
  return entries;
}

bool is_program(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         ::access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::vector<std::string> drawn_environment(std::uint64_t seed, const std::string& path,
                                           const std::vector<std::string>& arguments,
                                           std::span<char* const> entries) {
  std::vector<std::string> added;
  for (const std::string_view name : {"PYTHONHASHSEED=", "PERL_HASH_SEED="}) {
    const auto sets_it = [&](std::string_view entry) { return entry.starts_with(name); };
    if (std::ranges::none_of(entries, sets_it)) {
      added.push_back(fmt::format("{}{}", name, seed >> 32U));
    }
  }
  // The kernel aligns the array of pointers apart from the texts. Keep the number of pointers even,
  // so that this alignment adds the same each time.
  if ((arguments.size() + entries.size() + added.size()) % 2 == 0) {
    added.emplace_back("_BENCHGATE_EVEN=");
  }
  added.emplace_back("_BENCHGATE_PADDING=");

  std::size_t bytes = path.size();
  const auto count = [&](std::string_view text) { bytes += text.size() + 1 + sizeof(char*); };
  std::ranges::for_each(arguments, count);
  std::ranges::for_each(entries, count);
  std::ranges::for_each(added, count);
  const std::size_t shift = seed % (stack_range / stack_alignment) * stack_alignment;
  added.back().append(stack_range - bytes % stack_range + shift, '.');
  return added;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::optional<std::string> find_program(const Command& command) {
  const std::string& name = command.words.at(0);
  if (name.find('/') != std::string::npos) {
    return exists(resolve(command.working_directory, name)) ? std::optional(name) : std::nullopt;
  }
  std::string search_path = environment("PATH").value_or("/usr/local/bin:/usr/bin:/bin");
  for (const std::string& entry : command.environment) {
    if (entry.starts_with("PATH=")) search_path = entry.substr(entry.find('=') + 1);
  }
  // The working directory comes last, as it does for CTest's own commands.
  search_path += ":.";
  for (const std::string_view folder : split(search_path, ':')) {
    std::string path = std::string(folder.empty() ? "." : folder) + '/' + name;
    if (is_program(resolve(command.working_directory, path))) return path;
  }
  return std::nullopt;
}

Started launch(const Command& command, const Launch& how) {
  if (!command.working_directory.empty() && !is_folder(command.working_directory)) {
    return {0, ENOTDIR};
  }
  const auto path = find_program(command);
  if (!path) return {0, ENOENT};
  const auto arguments = pointers_to(command.words);
  auto entries = environment_for(command);
  const auto drawn = how.draw ? drawn_environment(how.draw->seed, *path, command.words, entries)
                              : std::vector<std::string>();
  // These end with the null pointer that the whole list needs.
  for (char* const entry : pointers_to(drawn)) entries.push_back(entry);
  return start_program(
      {path->c_str(), arguments.data(), entries.data(), command.working_directory.c_str()}, how);
}

void detach() {
  const pid_t id = ::fork();
  if (id < 0) fail_with_errno("start", "a process");
  if (id > 0) ::_exit(0);
  ::setsid();
}

}  // namespace benchgate::os
