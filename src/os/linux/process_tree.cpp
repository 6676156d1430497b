#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "model/text.h"
#include "os/file.h"
#include "os/linux/proc_stat.h"
#include "os/process_tree.h"

namespace benchgate::os {
namespace {

std::vector<int>& spared_processes() {
  static std::vector<int> spared;
  return spared;
}

std::vector<int> ids_in(const std::string& folder) {
  std::vector<int> ids;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(folder, gone), end; !gone && entry != end;
       entry.increment(gone)) {
    if (const int id = std::atoi(entry->path().filename().c_str()); id > 0) ids.push_back(id);
  }
  return ids;
}

std::vector<int> children_of(int process, int thread) {
  static const bool listed = exists(fmt::format("/proc/self/task/{}/children", ::getpid()));
  std::vector<int> children;
  if (listed) {
    const std::string list =
        try_read(fmt::format("/proc/{}/task/{}/children", process, thread)).value_or("");
    for (const std::string_view id : split(list, ' ')) {
      if (!id.empty()) children.push_back(std::atoi(id.data()));
    }
  } else if (process == thread) {
    for (const int id : ids_in("/proc")) {
      if (ProcStat(fmt::format("/proc/{}", id)).parent == process) children.push_back(id);
    }
  }
  return children;
}

/// The id and the start time; nothing for a process that has ended.
std::string mark_of(const std::string& id) {
  const ProcStat stat("/proc/" + id);
  return stat.state == 'X' || stat.state == 'Z' ? "" : id + ' ' + stat.start_time;
}

}  // namespace

void adopt_orphans() {
  static const bool adopts = ::prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
  if (!adopts) fail_with_errno("adopt", "orphaned processes");
}

std::vector<int> kill_descendants() {
  std::vector<int> groups;
  siginfo_t any{};
  // Repeat, since the children of each killed process become the runner's own.
  while (::waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) == 0) {
    std::vector<int> children = children_of(::getpid(), ::getpid());
    // A child that can't be signalled, such as one under sudo, must not be waited for.
    std::erase_if(children, [](int id) {
      return std::ranges::count(spared_processes(), id) > 0 || ::kill(id, SIGKILL) != 0;
    });
    if (children.empty()) break;
    for (const int id : children) {
      const int group = ::getpgid(id);
      int status = 0;
      // A child that had already ended keeps its own status, and so is not counted as killed.
      if (::waitpid(id, &status, 0) == id && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        groups.push_back(group);
      }
    }
  }
  return groups;
}

void spare_descendants() { spared_processes() = children_of(::getpid(), ::getpid()); }

int runnable_threads(int process) {
  int count = 0;
  for (const int thread : ids_in(fmt::format("/proc/{}/task", process))) {
    if (ProcStat(fmt::format("/proc/{}/task/{}", process, thread)).state == 'R') ++count;
    for (const int child : children_of(process, thread)) count += runnable_threads(child);
  }
  return count;
}

std::string own_mark() { return mark_of(std::to_string(::getpid())); }

std::string parent_mark() { return mark_of(std::to_string(::getppid())); }

bool still_runs(const std::string& mark) {
  return !mark.empty() && mark_of(mark.substr(0, mark.find(' '))) == mark;
}

void end_with_parent(int signal) {
  if (::prctl(PR_SET_PDEATHSIG, signal) != 0) fail_with_errno("watch", "the parent process");
}

}  // namespace benchgate::os
