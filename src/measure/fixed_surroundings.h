// A count is stored and compared for months, so it must not follow the shell that asked for it.
#pragma once

#include "model/command.h"
#include "os/process.h"

namespace benchgate::measure {

/// It keeps its own variables, and of ours only those that say where programs and files are.
Command with_fixed_environment(Command command);

/// The same, with an environment of one size, and the same addresses and hash seeds in every run.
os::Job in_fixed_surroundings(os::Job job);

}  // namespace benchgate::measure
