#include "measure/fixed_surroundings.h"

#include <fmt/format.h>

#include "os/system.h"

namespace benchgate::measure {

Command with_fixed_environment(Command command) {
  // Each is always set, since the loader spends instructions on every variable.
  constexpr std::pair<const char*, const char*> places[] = {
      {"PATH", "/usr/local/bin:/usr/bin:/bin"},
      {"LD_LIBRARY_PATH", ""},
      {"HOME", "/"},
      {"TMPDIR", "/tmp"}};
  std::vector<std::string> entries = os::environment_names();
  for (const auto& [name, usual] : places) {
    entries.push_back(fmt::format("{}={}", name, os::environment(name).value_or(usual)));
  }
  command.environment.insert(command.environment.begin(), entries.begin(), entries.end());
  return command;
}

os::Job in_fixed_surroundings(os::Job job) {
  job.command = with_fixed_environment(std::move(job.command));
  // Google Benchmark starts itself a second time unless it finds its addresses fixed.
  job.options.draw = os::Draw();
  return job;
}

}  // namespace benchgate::measure
