// Other processes: a program's descendants, and tying one process to the life of another. On Linux,
// descendants include those that left the process group.
#pragma once

#include <csignal>
#include <string>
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

// A mark is text that stands for one process. On Linux no later process gets the same.

std::string own_mark();
std::string parent_mark();
bool still_runs(const std::string& mark);

/// Asks for the signal when the parent ends.
void end_with_parent(int signal = SIGTERM);

/// Goes on in a new process, which no signal to the caller's group or terminal reaches. To the
/// caller, the program has ended.
void detach();

}  // namespace benchgate::os
