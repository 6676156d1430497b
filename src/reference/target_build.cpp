#include "reference/target_build.h"

#include "formats/pattern.h"
#include "model/console_only.h"
#include "model/text.h"
#include "os/process.h"
#include "reference/cmake_steps.h"

namespace benchgate::reference {
namespace {

/// The compiler lists what it read in a makefile's rule, in a file beside the object.
void add_listed_files(const std::string& path, const std::string& build,
                      std::set<std::string>& files) {
  for (const std::string& name : os::list_folder(path)) {
    const std::string inner = os::resolve(path, name);
    if (os::is_folder(inner)) add_listed_files(inner, build, files);
    if (!name.ends_with(".o.d")) continue;
    const std::string rule = replace_all(os::read_bytes(inner), "\\\n", " ");
    for (const std::string& file :
         split_words(replace_all(replace_all(rule, "'", "\\'"), "\"", "\\\""))) {
      if (!file.ends_with(':')) files.insert(os::real_path(os::resolve(build, file)));
    }
  }
}

}  // namespace

std::string first_error_of(const Command& step, const std::string& log) {
  const os::Outcome outcome = os::run(step, {.service_log = log, .may_tidy_up = true});
  if (outcome.succeeded()) return "";
  const std::string text = strip_colour(os::read_text(log));
  formats::Pattern error(
      R"(^CMake Error.*(\n  .*)*|^.*(error: |undefined reference|No rule to make).*)");
  return error.search(text) ? console_only(error.group(0).value_or(""))
                            : os::describe_end(step, outcome);
}

std::string build_targets(const Workspace& reference, const std::vector<std::string>& names) {
  const Candidate& candidate = reference.candidate;
  std::vector<std::string> arguments = {"--build", reference.build, "--config",
                                        candidate.project.config, "--target"};
  arguments.insert(arguments.end(), names.begin(), names.end());
  if (value_in(candidate.cache, "CMAKE_GENERATOR").starts_with("Ninja")) {
    arguments.insert(arguments.end(), {"--", "-d", "keepdepfile"});
  }
  return first_error_of(cmake_command(candidate.project, arguments, reference.environment()),
                        reference.home + "/today.log");
}

std::set<std::string> compiled_into(const Workspace& reference, const std::string& name) {
  std::set<std::string> files;
  add_listed_files(fmt::format("{}/CMakeFiles/{}.dir", reference.build, name), reference.build,
                   files);
  return files;
}

}  // namespace benchgate::reference
