// The layouts of two builds, linked in Benchgate's own folder with the builds' own commands.
#pragma once

#include <map>
#include <memory>

#include "measure/layouts.h"
#include "model/spec.h"
#include "os/file_watch.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {

/// One side's build.
struct LinkedBuild {
  const Project* project = nullptr;
  /// The programs that were linked elsewhere than they run, by the path at which each runs.
  std::map<Path, Path> moved_programs;
  /// Its slot, if it has one.
  Path slot_folder;
  /// What a traced run of the first of its sources has used, if there was one.
  os::UsedFiles used;
};

/// It waits until no other run has layouts in use in `folder`. The projects and the executor must
/// outlive it.
std::unique_ptr<measure::Layouts> relinked(measure::BothSides<LinkedBuild> builds,
                                           const Path& folder, measure::Executor& executor);

}  // namespace benchgate::reference
