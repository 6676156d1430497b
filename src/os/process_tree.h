// A program's descendants. On Linux these include those that left its process group.
#pragma once

#include <vector>

namespace benchgate::os {

/// Makes orphaned descendants children of this process, where they can be found.
void adopt_orphans();

/// Kills and reaps every descendant but the spared. Gives the process group of each that it found
/// still running.
std::vector<int> kill_descendants();

/// The descendants that live now are servers of a set-up: later kills pass over them.
void spare_descendants();

/// How many threads of the process and its descendants are running or ready to run.
int runnable_threads(int process);

}  // namespace benchgate::os
