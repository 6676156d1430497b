// The processor's own count of instructions, where the kernel offers it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "os/descriptor.h"

namespace benchgate::os {

/// One event for each kind of core. Empty when the kernel refuses any of them.
using InstructionEvents = std::vector<Descriptor>;

/// Counts a process and its descendants from its next exec.
InstructionEvents open_instruction_counter(int process);

/// Absent when some instructions may have gone uncounted.
std::optional<double> read_instruction_counter(const InstructionEvents& events);

bool has_instruction_counter();

/// The `config` of each event that is needed, by the kernel's folder of event sources. None when
/// a kind of core can't be named.
std::vector<std::uint64_t> instruction_configs(const std::string& event_sources);

/// One event's reading, in the kernel's layout. An event runs only while the process is on its kind
/// of core.
struct EventReading {
  std::uint64_t count = 0;
  std::uint64_t time_enabled = 0;
  std::uint64_t time_running = 0;
};

/// The sum, if the events together ran all the time.
std::optional<double> whole_count(const std::vector<EventReading>& readings);

}  // namespace benchgate::os
