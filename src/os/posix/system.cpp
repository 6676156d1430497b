// The machine as POSIX shows it, and stand-ins for what its `capabilities` lack.

#include "os/system.h"

#include <fcntl.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include <algorithm>
#include <cstdlib>

#include "model/error.h"
#include "os/back_end.h"
#include "os/cpus.h"
#include "os/file_watch.h"
#include "os/launch.h"
#include "os/linked_file.h"
#include "os/process.h"
#include "os/process_tree.h"

namespace benchgate::os {
namespace {

std::string& own_name() {
  static std::string name = "benchgate";
  return name;
}

}  // namespace

void act_as_launcher(int argc, char** argv) {
  if (argc > 0) own_name() = argv[0];
}

std::string own_executable() {
  const auto path = find_program({{own_name()}});
  if (!path) fail("cannot find this program, {}; start it by its path", own_name());
  return real_path(*path);
}

Descriptor nameless_file() {
  std::string name = environment("TMPDIR").value_or("/tmp") + "/benchgate-XXXXXX";
  Descriptor file(::mkstemp(name.data()));
  if (file) {
    ::unlink(name.c_str());
    ::fcntl(file.get(), F_SETFD, FD_CLOEXEC);
  }
  return file;
}

std::string cpu_model() {
#ifdef __APPLE__
  char model[256] = {};
  std::size_t size = sizeof model - 1;
  if (::sysctlbyname("machdep.cpu.brand_string", model, &size, nullptr, 0) == 0) return model;
#endif
  return "unknown CPU";
}

int usable_cpus() { return std::max(1, static_cast<int>(::sysconf(_SC_NPROCESSORS_ONLN))); }

Capabilities capabilities() { return {.count_allocations = false, .look_into_programs = false}; }

std::vector<std::pair<std::string, std::string>> machine_conditions() { return {}; }
bool clone_file(const std::string& /*original*/, const std::string& /*path*/) { return false; }
CorePin::CorePin() { fail("this system can't keep a program to one core"); }
int runnable_threads(int /*process*/) { return 0; }
std::optional<double> read_instruction_counter(const InstructionEvents& /*events*/) { return {}; }
bool load_alike(const std::string& /*first*/, const std::string& /*second*/) { return false; }
std::string loaded_bytes(const std::string& /*path*/) { return ""; }

Command watching_files(Command command, const std::string& /*list*/) { return command; }
Command watching_service(Command command, const std::string& /*list*/) { return command; }
Command watching_build(Command command, const std::string& /*list*/,
                       const UsedFiles::Paths& /*object_folders*/) {
  return command;
}
void stop_watching(const std::string& /*list*/) {}
UsedFiles read_used_files(const std::string& /*list*/) { return {}; }
void act_as_file_watcher(int /*argc*/, char** /*argv*/) {}

}  // namespace benchgate::os
