#include "reference/cmake_steps.h"

#include "formats/pattern.h"
#include "model/console_only.h"
#include "model/error.h"
#include "model/text.h"
#include "os/cpus.h"
#include "os/system.h"
#include "reference/git.h"

namespace benchgate::reference {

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
  return fmt::format("[{0}[{1}]{0}]", bar, text);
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
