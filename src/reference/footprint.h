// The footprint of a side: the files that one traced run and its set-ups touch.
#pragma once

#include <string>
#include <vector>

#include "measure/executor.h"
#include "os/file_watch.h"
#include "reference/side.h"

namespace benchgate::reference {

struct TracedRun {
  os::UsedFiles files;
  /// Empty if it succeeded, and printed what it must.
  std::string failure;
};

/// Runs the source once, briefly and untimed, after its PREPARE.
TracedRun trace_run(const Source& source, measure::Executor& executor);

/// Whether Python compiled it from a source file.
bool is_compiled_module(const Path& path);
/// The source of a compiled Python module, since Python doesn't open the source once it has
/// compiled it. Any other path is returned as it is.
Path as_source(const Path& file);

struct Footprint {
  /// Runs `source`, unless that is null, and stops tracing the set-ups of the declarations `ids`.
  static Footprint of(const Side& side, const Source* source, const std::vector<std::string>& ids,
                      measure::Executor& executor);

  const Side& side;
  const Source* source = nullptr;
  os::UsedFiles of_run;
  /// Includes whatever the set-ups left running.
  os::UsedFiles of_set_ups;
  /// Why the run failed, if it did.
  std::string failure;
};

}  // namespace benchgate::reference
