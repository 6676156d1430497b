#include "os/signals.h"

#include <sys/select.h>

#include <algorithm>
#include <cerrno>
#include <vector>

#include "model/error.h"
#include "os/descriptor.h"
#include "os/process.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

/// An interrupt stays blocked while we sleep, and is looked for at least so often.
constexpr Milliseconds longest_sleep{50};

bool interrupt_came = false;

/// Gives the signals that ask us to end, and lets a child's end wake us.
std::vector<int> prepare_signals() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) {};
  action.sa_flags = SA_NOCLDSTOP | SA_RESTART;
  if (::sigaction(SIGCHLD, &action, nullptr) != 0) fail_with_errno("watch", "signals");
  std::vector<int> interrupts = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
  // One that our caller ignores, as nohup does, stays ignored.
  std::erase_if(interrupts, [&](int signal) {
    return ::sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN;
  });
  return interrupts;
}

const std::vector<int>& interrupts() {
  static const std::vector<int> signals = prepare_signals();
  return signals;
}

}  // namespace

bool was_interrupted() { return interrupt_came; }

HeldSignals::HeldSignals() {
  sigset_t held;
  sigemptyset(&held);
  sigaddset(&held, SIGCHLD);
  for (const int signal : interrupts()) sigaddset(&held, signal);
  ::sigprocmask(SIG_BLOCK, &held, &previous_);
  ::sigprocmask(SIG_BLOCK, nullptr, &while_asleep_);
  sigdelset(&while_asleep_, SIGCHLD);
}

HeldSignals::~HeldSignals() { ::sigprocmask(SIG_SETMASK, &previous_, nullptr); }

void HeldSignals::wait(std::span<const int> pipes, Milliseconds longest) const {
  fd_set readable;
  FD_ZERO(&readable);
  int end = 0;
  for (const int pipe : pipes) {
    if (pipe >= FD_SETSIZE) fail("cannot wait for a program: over {} files are open", FD_SETSIZE);
    FD_SET(pipe, &readable);
    end = std::max(end, pipe + 1);
  }
  const timespec limit = to_timespec(std::min(longest, longest_sleep));
  if (::pselect(end, &readable, nullptr, nullptr, &limit, &while_asleep_) < 0 && errno != EINTR)
    fail_with_errno("wait for", "a program");
  sigset_t pending;
  ::sigpending(&pending);
  for (int signal : interrupts()) {
    if (sigismember(&pending, signal) != 1) continue;
    // Consume the signal. Left pending, it would end the runner before the stack has unwound.
    sigemptyset(&pending);
    sigaddset(&pending, signal);
    ::sigwait(&pending, &signal);
    interrupt_came = true;
    throw Interrupted{signal};
  }
}

}  // namespace benchgate::os
