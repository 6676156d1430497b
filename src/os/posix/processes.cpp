// Starting and ending processes with POSIX alone. A process that leaves its group is out of reach.

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "os/launch.h"
#include "os/process_tree.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

/// The process groups of the programs that were started since descendants were last killed or
/// spared.
std::vector<int>& started_groups() {
  static std::vector<int> groups;
  return groups;
}

[[noreturn]] void become(const Image& image, const Launch& how, int error_pipe) {
  sigset_t none;
  sigemptyset(&none);
  // The program gets its own session, so that one signal reaches all that it starts, and Ctrl-C
  // reaches only the runner.
  bool ready = ::setsid() >= 0 && (*image.folder == '\0' || ::chdir(image.folder) == 0);
  for (int stream = 0; stream < 3; ++stream)
    ready = ready && ::dup2(how.streams[stream], stream) >= 0;
  if (ready && ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0)
    ::execve(image.path, image.arguments, image.environment);
  const int error = errno;
  ::_exit(::write(error_pipe, &error, sizeof error) > 0 ? not_started_status : EXIT_FAILURE);
}

}  // namespace

Started start_program(const Image& image, const Launch& how) {
  int ends[2];
  if (::pipe(ends) != 0) fail_with_errno("start", image.path);
  const Descriptor reading_end(ends[0]);
  Descriptor writing_end(ends[1]);
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  Started started = {.time = monotonic_time()};
  started.id = ::fork();
  if (started.id == 0) become(image, how, writing_end.get());
  if (started.id < 0) fail_with_errno("start", image.path);
  writing_end = Descriptor();
  // A program that starts closes the pipe, and says nothing.
  if (::read(reading_end.get(), &started.error, sizeof started.error) > 0) {
    ::waitpid(std::exchange(started.id, 0), nullptr, 0);
  } else {
    started_groups().push_back(started.id);
  }
  return started;
}

void adopt_orphans() {}

std::vector<int> kill_descendants() {
  std::vector<int> groups = std::exchange(started_groups(), {});
  std::erase_if(groups, [](int group) { return ::kill(-group, SIGKILL) != 0; });
  return groups;
}

void spare_descendants() { started_groups().clear(); }

std::string own_mark() { return std::to_string(::getpid()); }

std::string parent_mark() { return std::to_string(::getppid()); }

bool still_runs(const std::string& mark) {
  const int id = std::atoi(mark.c_str());
  return id > 0 && ::kill(id, 0) == 0;
}

// Nothing tells of a parent's end, so this looks once a second.
void end_with_parent(int signal) {
  static volatile std::sig_atomic_t parent = 0;
  static volatile std::sig_atomic_t ending = 0;
  parent = ::getppid();
  ending = signal;
  struct sigaction action {};
  action.sa_handler = [](int /*alarm*/) {
    static_cast<void>(::getppid() == parent ? ::alarm(1) : ::raise(ending));
  };
  action.sa_flags = SA_RESTART;
  if (::sigaction(SIGALRM, &action, nullptr) != 0) fail_with_errno("watch", "the parent process");
  ::alarm(1);
}

}  // namespace benchgate::os
