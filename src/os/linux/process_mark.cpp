#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

#include "model/text.h"
#include "os/file.h"
#include "os/process_mark.h"

namespace benchgate::os {
namespace {

/// The id and the start time; nothing for a process that has ended.
std::string mark_of(const std::string& id) {
  constexpr std::size_t state = 1;
  constexpr std::size_t start_time = 20;
  const std::string stat = try_read("/proc/" + id + "/stat").value_or("");
  // The fields follow the program's name, which is in brackets and may hold anything.
  const auto fields = split(std::string_view(stat).substr(stat.rfind(')') + 1), ' ');
  if (fields.size() <= start_time || fields[state] == "Z") return "";
  return id + ' ' + std::string(fields[start_time]);
}

}  // namespace

std::string own_mark() { return mark_of(std::to_string(::getpid())); }

std::string parent_mark() { return mark_of(std::to_string(::getppid())); }

bool still_runs(const std::string& mark) {
  return !mark.empty() && mark_of(mark.substr(0, mark.find(' '))) == mark;
}

void end_with_parent(int signal) {
  if (::prctl(PR_SET_PDEATHSIG, signal) != 0) fail_with_errno("watch", "the parent process");
}

}  // namespace benchgate::os
