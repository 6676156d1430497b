#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <memory>

#include "model/error.h"
#include "os/back_end.h"
#include "os/forked_child.h"
#include "os/process.h"
#include "os/process_tree.h"
#include "os/signals.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

std::shared_ptr<std::size_t> word_shared_with_children() {
  constexpr std::size_t size = sizeof(std::size_t);
  void* const page =
      ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) fail_with_errno("map", "shared memory");
  return {static_cast<std::size_t*>(page), [](std::size_t* word) { ::munmap(word, size); }};
}

/// Each message is its size, then its bytes. One that a crash cut short is dropped.
std::vector<std::string> read_child_messages(const Descriptor& file) {
  const off_t end = ::lseek(file.get(), 0, SEEK_END);
  std::vector<std::string> messages;
  std::size_t size = 0;
  for (off_t at = 0; ::pread(file.get(), &size, sizeof size, at) == sizeof size;) {
    at += sizeof size;
    if (size > static_cast<std::size_t>(end - at)) break;
    const ssize_t count = ::pread(file.get(), messages.emplace_back(size, '\0').data(), size, at);
    if (count != static_cast<ssize_t>(size)) fail_with_errno("read", "a child's report");
    at += count;
  }
  return messages;
}

/// No exception may unwind into the frames that the child shares with its parent.
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void be_forked_child(pid_t parent, const ParentLink& link,
                                  const std::function<void(const ParentLink&)>& work) noexcept {
  end_with_parent(SIGKILL);
  if (::getppid() != parent || ::dup2(STDERR_FILENO, STDOUT_FILENO) < 0) ::_exit(1);
  work(link);
  link.leave();
}

/// Whether the child ends in time. It is left to be reaped.
bool ends_within(pid_t child, Milliseconds timeout) {
  const HeldSignals signals;
  const Milliseconds deadline = monotonic_time() + timeout;
  siginfo_t ended{};
  while (::waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0 &&
         monotonic_time() < deadline) {
    signals.wait({}, deadline - monotonic_time());
  }
  return ended.si_pid != 0;
}

}  // namespace

void ParentLink::send(std::string_view message) const {
  const std::size_t size = message.size();
  std::string record(reinterpret_cast<const char*>(&size), sizeof size);
  if (!messages_.write_all(record += message)) fail_with_errno("write", "a child's report");
}

void ParentLink::leave() const {
  static_cast<void>(std::fflush(nullptr));
  ::_exit(0);
}

ChildReport run_in_child(const std::function<void(const ParentLink&)>& work, Milliseconds timeout) {
  // A file, unlike a pipe, can't be held open by a process that the work left behind.
  const Descriptor messages = nameless_file();
  if (!messages) fail_with_errno("make", "a file for a child's report");
  const auto progress = word_shared_with_children();
  if (std::fflush(nullptr) != 0) fail_with_errno("write", "standard output");
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child < 0) fail_with_errno("start", "a child process");
  if (child == 0) be_forked_child(parent, ParentLink(messages, *progress), work);

  const bool timed_out = !ends_within(child, timeout) && ::kill(child, SIGKILL) == 0;
  int status = 0;
  rusage usage{};
  while (::wait4(child, &status, 0, &usage) < 0) {
    if (errno != EINTR) fail_with_errno("wait for", "a child process");
  }
  Outcome outcome;
  outcome.take_status(status);
  outcome.take_usage(usage);
  if (timed_out) outcome.end = Outcome::End::timed_out;
  return {read_child_messages(messages), *progress, describe_end({.timeout = timeout}, outcome),
          timed_out, outcome.peak_kib};
}

Milliseconds process_cpu_time() {
  timespec time{};
  if (::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time) != 0) fail_with_errno("read", "CPU time");
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace benchgate::os
