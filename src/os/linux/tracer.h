// A copy of the runner that starts one program, and traces it and all that it starts.
#pragma once

#include <string>
#include <string_view>

#include "model/command.h"

namespace benchgate::os {

/// A command that starts such a copy, for the job that `flag` names. It writes to `output`.
Command through_tracer(std::string_view flag, const std::string& output, Command command);

/// The arguments of that copy.
struct TracerArguments {
  const char* output = nullptr;
  char** rest = nullptr;

  /// `output` is null if this process is no tracer for that job.
  TracerArguments(std::string_view flag, int argc, char** argv);

  /// For the tracer's child: becomes the program, with its environment.
  [[noreturn]] void become_program() const;
};

}  // namespace benchgate::os
