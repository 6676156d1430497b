#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <limits>

#include "model/text.h"
#include "model/unit.h"
#include "os/file.h"
#include "os/instruction_counter.h"

namespace benchgate::os {
namespace {

Descriptor open_event(std::uint64_t config, int process, bool from_exec) {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_HARDWARE;
  event.config = config;
  event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  event.disabled = event.enable_on_exec = from_exec ? 1 : 0;
  event.inherit = 1;
  // The kernel's work varies from run to run, and counting it needs privileges.
  event.exclude_kernel = event.exclude_hv = 1;
  return Descriptor(static_cast<int>(
      ::syscall(SYS_perf_event_open, &event, process, -1, -1, PERF_FLAG_FD_CLOEXEC)));
}

InstructionEvents open_counter(int process, bool from_exec) {
  static const auto configs = instruction_configs("/sys/bus/event_source/devices");
  InstructionEvents events;
  for (const std::uint64_t config : configs) {
    if (!events.emplace_back(open_event(config, process, from_exec))) return {};
  }
  return events;
}

}  // namespace

// As in the kernel's tools/perf/Documentation/intel-hybrid.txt: each kind of core is a source with
// a file `cpus`, and an event names its source's type in the upper half of `config`.
std::vector<std::uint64_t> instruction_configs(const std::string& event_sources) {
  std::vector<std::uint64_t> configs;
  int kinds = 0;
  bool all_named = true;
  for (const std::string& name : list_folder(event_sources)) {
    const std::string source = resolve(event_sources, name);
    const auto cpus = try_read(source + "/cpus");
    kinds += cpus ? 1 : 0;
    if (!cpus || trim(*cpus).empty()) continue;
    const double type = parse_number(try_read(source + "/type").value_or("")).value_or(0);
    all_named &= type > 0;
    configs.push_back(static_cast<std::uint64_t>(type) << 32 | PERF_COUNT_HW_INSTRUCTIONS);
  }
  // Older kernels take no type there, and one kind of core needs none.
  if (kinds < 2) return {PERF_COUNT_HW_INSTRUCTIONS};
  return all_named ? configs : std::vector<std::uint64_t>();
}

std::optional<double> whole_count(const std::vector<EventReading>& readings) {
  EventReading all = {.time_enabled = std::numeric_limits<std::uint64_t>::max()};
  for (const EventReading& reading : readings) {
    all.count += reading.count;
    all.time_running += reading.time_running;
    all.time_enabled = std::min(all.time_enabled, reading.time_enabled);
  }
  if (all.count == 0 || all.time_running < all.time_enabled) return std::nullopt;
  return static_cast<double>(all.count);
}

InstructionEvents open_instruction_counter(int process) { return open_counter(process, true); }

std::optional<double> read_instruction_counter(const InstructionEvents& events) {
  std::vector<EventReading> readings;
  for (const Descriptor& event : events) {
    if (::read(event.get(), &readings.emplace_back(), sizeof(EventReading)) !=
        sizeof(EventReading)) {
      return std::nullopt;
    }
  }
  return whole_count(readings);
}

// Some virtual machines open the counter and then count nothing, so this tries it on itself.
bool has_instruction_counter() {
  static const bool works = read_instruction_counter(open_counter(0, false)).has_value();
  return works;
}

}  // namespace benchgate::os
