// A program's descendants, including those that left its process group.
#pragma once

namespace benchgate::os {

/// Makes orphaned descendants children of this process, where they can be found.
void adopt_orphans();

/// Kills and reaps every descendant but the spared.
void kill_descendants();

/// The descendants that live now are servers of a set-up: later kills pass over them.
void spare_descendants();

/// How many threads of the process and its descendants are running or ready to run.
int runnable_threads(int process);

}  // namespace benchgate::os
