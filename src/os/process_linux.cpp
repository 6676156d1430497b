#include <sched.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "model/console_only.h"
#include "model/error.h"
#include "model/input_limits.h"
#include "model/text.h"
#include "os/child.h"
#include "os/process.h"
#include "os/process_tree.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

constexpr Milliseconds turn_length{4};
/// Each time that we wake on their core, the scheduler hands it to the one that has had less. Its
/// own tick would do so only every few milliseconds.
constexpr Milliseconds nudge_period{0.5};
constexpr Milliseconds activity_period{0.5};
/// On a shared core each look takes the programs' time, and only a long wait matters.
constexpr Milliseconds shared_activity_period{2};

struct WatchedSignals {
  sigset_t set{};
  Descriptor queue;

  WatchedSignals() {
    adopt_orphans();
    struct sigaction action {};
    action.sa_handler = SIG_DFL;
    action.sa_flags = SA_NOCLDSTOP;
    if (::sigaction(SIGCHLD, &action, nullptr) != 0) fail_with_errno("watch", "signals");
    sigemptyset(&set);
    for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
      // One that our caller ignores, as nohup does, stays ignored.
      if (::sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
        sigaddset(&set, signal);
      }
    }
    queue = Descriptor(::signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK));
    if (!queue) fail_with_errno("watch", "signals");
  }
};

/// While it lives, signals wait their turn, so that none ends us before our children.
class Supervisor {
 public:
  Supervisor() { ::sigprocmask(SIG_BLOCK, &signals().set, &previous_); }
  Supervisor(const Supervisor&) = delete;
  ~Supervisor() {
    kill_descendants();
    ::sigprocmask(SIG_SETMASK, &previous_, nullptr);
  }

  /// Sleeps until a child ends or prints, or the time has passed, and then attends to them all.
  void wait(std::initializer_list<Child*> children, Milliseconds longest = Milliseconds::max()) {
    watched_.assign({{signals().queue.get(), POLLIN, 0}});
    for (const Child* child : children) {
      child->add_pipes(watched_);
      if (child->running()) longest = std::min(longest, child->next_attention());
    }
    const timespec limit = to_timespec(longest);
    if (::ppoll(watched_.data(), watched_.size(), &limit, nullptr) < 0 && errno != EINTR) {
      fail_with_errno("wait for", "a program");
    }
    // A child that ends between here and `attend` leaves its signal queued for the next wait.
    signalfd_siginfo signal{};
    if (watched_[0].revents != 0 && ::read(watched_[0].fd, &signal, sizeof signal) > 0 &&
        signal.ssi_signo != SIGCHLD) {
      throw Interrupted{static_cast<int>(signal.ssi_signo)};
    }
    for (Child* child : children) child->attend();
  }

 private:
  static const WatchedSignals& signals() {
    static const WatchedSignals watched;
    return watched;
  }

  sigset_t previous_{};
  std::vector<pollfd> watched_;
};

/// Keeps this process, and the children that it starts meanwhile, on the core that it is on. The
/// scheduler has just found that one for us, so it is the best guess at a free one.
class CorePin {
 public:
  CorePin() {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(std::max(::sched_getcpu(), 0), &one);
    if (::sched_getaffinity(0, sizeof previous_, &previous_) != 0 ||
        ::sched_setaffinity(0, sizeof one, &one) != 0) {
      fail_with_errno("keep to", "one core");
    }
  }
  CorePin(const CorePin&) = delete;
  ~CorePin() { ::sched_setaffinity(0, sizeof previous_, &previous_); }

 private:
  cpu_set_t previous_{};
};

/// Samples a program's threads, less often as it goes on.
class ActivityWatch {
 public:
  ActivityWatch(Child& child, Milliseconds period) : child_(child), period_(period) {}

  [[nodiscard]] Milliseconds time_to_look() const {
    return last_look_ + period_ - monotonic_time();
  }
  [[nodiscard]] const Activity& activity() const { return activity_; }

  void look_if_due() {
    if (!child_.running() || time_to_look().count() > 0) return;
    // A look takes time, so a hand-over between two threads can pass for none or two: look twice.
    const int first = runnable_threads(child_.id());
    const int second = first == 1 ? 1 : runnable_threads(child_.id());
    child_.attend();
    if (!child_.running()) return;
    const Milliseconds now = monotonic_time();
    ++activity_.samples;
    if (first > 1 && second > 1) ++activity_.parallel;
    if (first == 0 && second == 0) {
      ++activity_.idle;
      // A look that a busy machine has delayed can't speak for all the time since the last.
      activity_.waiting += std::min(now - last_look_, 2 * period_);
    }
    last_look_ = now;
    period_ = std::max(period_, (now - start_) / 500);
  }

 private:
  Child& child_;
  Milliseconds period_;
  Milliseconds start_ = monotonic_time();
  Milliseconds last_look_ = start_;
  Activity activity_;
};

Activity watch_until_end(Supervisor& supervisor, Child& child) {
  ActivityWatch watch(child, activity_period);
  while (child.running()) {
    supervisor.wait({&child}, watch.time_to_look());
    watch.look_if_due();
  }
  return watch.activity();
}

void wait_until_end(Supervisor& supervisor, Child& child, const RunOptions& options) {
  try {
    while (child.running()) supervisor.wait({&child});
  } catch (const Interrupted& interrupt) {
    if (options.before_ending) {
      options.before_ending();
      end_by(interrupt);
    }
    // The whole group gets the time, since a build's driver may end before its tools.
    const pid_t group = -child.id();
    const Milliseconds end = monotonic_time() + std::chrono::seconds(3);
    if (!options.may_tidy_up || !child.running() || ::kill(group, SIGTERM) != 0) throw;
    while (::waitpid(group, nullptr, WNOHANG) >= 0 && monotonic_time() < end) ::usleep(10'000);
    throw;
  }
}

void take_turns(Supervisor& supervisor, Child& first, Child& second) {
  for (Child *active = &first, *resting = &second; first.running() && second.running();
       std::swap(active, resting)) {
    resting->pause();
    active->resume();
    const Milliseconds end = monotonic_time() + turn_length;
    while (active->running() && monotonic_time() < end) {
      supervisor.wait({active, resting}, end - monotonic_time());
    }
  }
  first.resume();
  second.resume();
}

}  // namespace

Outcome run(const Command& command, const RunOptions& options) {
  Supervisor supervisor;
  Child child(command, options);
  const Activity activity =
      options.watch_activity ? watch_until_end(supervisor, child) : Activity();
  wait_until_end(supervisor, child, options);
  if (!options.service_log.empty() && child.succeeded()) spare_descendants();
  const bool left_running = !kill_descendants().empty();
  Outcome outcome = child.finish();
  outcome.left_running = left_running;
  outcome.activity = activity;
  return outcome;
}

std::array<Outcome, 2> run_together(const std::array<Job, 2>& jobs, Sharing sharing) {
  Supervisor supervisor;
  std::optional<CorePin> pin;
  if (sharing == Sharing::one_core) pin.emplace();
  Child first(jobs[0].command, jobs[0].options);
  if (sharing == Sharing::turns) first.pause();
  Child second(jobs[1].command, jobs[1].options);
  const std::array groups = {first.id(), second.id()};
  if (sharing == Sharing::turns) take_turns(supervisor, first, second);
  std::array watches = {ActivityWatch(first, shared_activity_period),
                        ActivityWatch(second, shared_activity_period)};
  while (first.running() || second.running()) {
    supervisor.wait({&first, &second}, pin ? nudge_period : Milliseconds::max());
    for (const std::size_t job : {0, 1}) {
      if (pin && jobs[job].options.watch_activity) watches[job].look_if_due();
    }
  }
  const std::vector<int> killed = kill_descendants();
  std::array outcomes = {first.finish(), second.finish()};
  for (const std::size_t job : {0, 1}) outcomes[job].activity = watches[job].activity();
  for (const int group : killed) {
    // A process that has left its group could be either one's.
    outcomes[0].left_running |= group != groups[1];
    outcomes[1].left_running |= group != groups[0];
  }
  return outcomes;
}

void Outcome::take_status(int status) {
  end = WIFEXITED(status) ? End::exited : End::signalled;
  code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
}

std::string describe_end(const Command& command, const Outcome& outcome) {
  switch (outcome.end) {
    case Outcome::End::exited: return fmt::format("exited with status {}", outcome.code);
    case Outcome::End::signalled:
      return fmt::format("was killed by signal {} ({})", outcome.code, ::strsignal(outcome.code));
    case Outcome::End::timed_out:
      return fmt::format("timed out after {:g} s", command.timeout.count() / 1000);
    case Outcome::End::not_started: break;
  }
  if (outcome.code == ENOTDIR) {
    return "could not start: there is no working directory " + command.working_directory;
  }
  return fmt::format("could not start: {}", outcome.code == ENOENT ? "the program was not found"
                                                                   : ::strerror(outcome.code));
}

std::string describe_failure(const Command& command, const Outcome& outcome) {
  std::string text =
      fmt::format("`{}` {}", shown_command(command.words), describe_end(command, outcome));
  const std::string tail = printable(strip_colour(outcome.stderr_tail));
  if (!command.working_directory.empty())
    text += "\nits working directory: " + command.working_directory;
  if (!trim(tail).empty()) text += fmt::format("\nits last words:\n{}", console_only(trim(tail)));
  return text;
}

ChunkSink collector(std::string& text, const Command& command) {
  return [&text, &command](std::string_view chunk) {
    if (text.append(chunk).size() > max_file_bytes) {
      fail("`{}` printed more than the limit of {} MiB", shown_command(command.words),
           max_file_bytes >> 20);
    }
  };
}

std::string output_of(const Command& command) {
  std::string output;
  const Outcome outcome = run(command, {collector(output, command)});
  if (!outcome.succeeded()) throw Error(describe_failure(command, outcome));
  return output;
}

void end_by(Interrupted interrupt) {
  std::signal(interrupt.signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  std::raise(interrupt.signal);
  ::_exit(128 + interrupt.signal);
}

}  // namespace benchgate::os
