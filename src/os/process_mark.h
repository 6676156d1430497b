// Tying one process to the life of another. A mark is text that stands for one process. On Linux
// no later process gets the same.
#pragma once

#include <csignal>
#include <string>

namespace benchgate::os {

std::string own_mark();
std::string parent_mark();
bool still_runs(const std::string& mark);

/// Asks for the signal when the parent ends.
void end_with_parent(int signal = SIGTERM);

/// Goes on in a new process, which no signal to the caller's group or terminal reaches. To the
/// caller, the program has ended.
void detach();

}  // namespace benchgate::os
