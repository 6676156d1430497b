#include "os/launch.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "model/text.h"
#include "os/process.h"
#include "os/process_mark.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

/// It points into the command.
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
