#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#include "os/instruction_counter.h"

namespace benchgate::os {
namespace {

Descriptor open_counter(int process, bool from_exec) {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_HARDWARE;
  event.config = PERF_COUNT_HW_INSTRUCTIONS;
  event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  event.disabled = event.enable_on_exec = from_exec ? 1 : 0;
  event.inherit = 1;
  // The kernel's work varies from run to run, and counting it needs privileges.
  event.exclude_kernel = event.exclude_hv = 1;
  return Descriptor(static_cast<int>(
      ::syscall(SYS_perf_event_open, &event, process, -1, -1, PERF_FLAG_FD_CLOEXEC)));
}

}  // namespace

Descriptor open_instruction_counter(int process) { return open_counter(process, true); }

std::optional<double> read_instruction_counter(const Descriptor& counter) {
  struct {
    std::uint64_t count, time_enabled, time_running;
  } reading{};
  if (!counter || ::read(counter.get(), &reading, sizeof reading) != sizeof reading ||
      reading.count == 0 || reading.time_running < reading.time_enabled) {
    return std::nullopt;
  }
  return static_cast<double>(reading.count);
}

// Some virtual machines open the counter and then count nothing, so this tries it on itself.
bool has_instruction_counter() {
  static const bool works = read_instruction_counter(open_counter(0, false)).has_value();
  return works;
}

}  // namespace benchgate::os
