// The processor's own count of instructions, where the kernel offers it.
#pragma once

#include <optional>

#include "os/descriptor.h"

namespace benchgate::os {

/// Counts a process and its descendants from its next exec. Empty when the kernel refuses.
Descriptor open_instruction_counter(int process);

/// Absent when the counter was shared with other events, which makes it an estimate.
std::optional<double> read_instruction_counter(const Descriptor& counter);

bool has_instruction_counter();

}  // namespace benchgate::os
