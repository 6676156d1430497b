#include "os/system.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/fs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "model/text.h"
#include "os/back_end.h"
#include "os/file.h"
#include "os/heap_watch.h"
#include "os/instruction_counter.h"
#include "os/process_tree.h"

namespace benchgate::os {

Capabilities capabilities() {
  cpu_set_t cores;
  return {.pin_to_core = ::sched_getaffinity(0, sizeof cores, &cores) == 0 &&
                         ::sched_setaffinity(0, sizeof cores, &cores) == 0,
          .watch_threads = runnable_threads(::getpid()) > 0,
          .count_instructions = has_instruction_counter(),
          .count_allocations = HeapWatch::is_available()};
}

Descriptor nameless_file() { return Descriptor(::memfd_create("benchgate", MFD_CLOEXEC)); }

bool clone_file(const std::string& original, const std::string& path) {
  const Descriptor from(::open(original.c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor to(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  return from && to && ::ioctl(to.get(), FICLONE, from.get()) == 0;
}

std::string cpu_model() {
  // The first processor's entry is enough, and reading them all is slow on a large machine.
  char buffer[1024];
  const Descriptor file(::open("/proc/cpuinfo", O_RDONLY | O_CLOEXEC));
  const ssize_t count = file ? ::read(file.get(), buffer, sizeof buffer) : 0;
  const auto lines = split({buffer, static_cast<std::size_t>(std::max<ssize_t>(count, 0))}, '\n');
  const auto field = [&](std::string_view name) {
    for (const std::string_view line : lines) {
      const std::size_t colon = line.find(':');
      if (colon != line.npos && trim(line.substr(0, colon)) == name) {
        return std::string(trim(line.substr(colon + 1)));
      }
    }
    return std::string();
  };
  for (const char* const name : {"model name", "cpu", "uarch"}) {
    if (std::string model = field(name); !model.empty()) return model;
  }
  if (field("CPU part").empty()) return "unknown CPU";
  return fmt::format("implementer {} part {}", field("CPU implementer"), field("CPU part"));
}

std::vector<std::pair<std::string, std::string>> machine_conditions() {
  std::vector<std::pair<std::string, std::string>> conditions;
  if (const auto load = try_read("/proc/loadavg"))
    conditions.emplace_back("load", split(*load, ' ')[0]);
  if (const auto governor = try_read("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")) {
    conditions.emplace_back("CPU governor", trim(*governor));
  }
  return conditions;
}

std::string own_executable() { return real_path("/proc/self/exe"); }

}  // namespace benchgate::os
