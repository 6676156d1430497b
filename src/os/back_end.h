// The small things that the shared files of os/ take from linux/ or from posix/.
#pragma once

#include <string>

#include "os/descriptor.h"

namespace benchgate::os {

/// An empty file that no folder holds, and that programs don't inherit.
Descriptor nameless_file();

/// Makes `path` share the original's blocks. False where the system can't.
bool clone_file(const std::string& original, const std::string& path);

std::string cpu_model();

}  // namespace benchgate::os
