#include <sys/resource.h>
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
#include "os/cpus.h"
#include "os/process.h"
#include "os/process_tree.h"
#include "os/signals.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

constexpr Milliseconds turn_length{4};
/// How often the runner wakes on a shared core. The scheduler then hands the core to the program
/// that has had less of it. Its own tick would do so only every few milliseconds.
constexpr Milliseconds nudge_period{0.5};
constexpr Milliseconds activity_period{0.5};
/// On a shared core each look takes the programs' time, and only a long wait matters.
constexpr Milliseconds shared_activity_period{2};

/// Waits on children, and kills all descendants when it is destroyed.
class Supervisor {
 public:
  Supervisor() { adopt_orphans(); }
  Supervisor(const Supervisor&) = delete;
  ~Supervisor() { kill_descendants(); }

  /// Sleeps until a child ends or prints, or the time has passed, and then attends to them all.
  void wait(std::initializer_list<Child*> children, Milliseconds longest = Milliseconds::max()) {
    pipes_.clear();
    for (const Child* child : children) {
      child->add_pipes(pipes_);
      if (child->running()) longest = std::min(longest, child->time_left());
    }
    signals_.wait(pipes_, longest);
    for (Child* child : children) child->attend();
  }

 private:
  HeldSignals signals_;
  std::vector<int> pipes_;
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
      if (child.running()) ::kill(child.id(), SIGKILL);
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

void Outcome::take_usage(const rusage& usage) {
  const auto duration_of = [](timeval time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
  };
  kernel = duration_of(usage.ru_stime);
  cpu = duration_of(usage.ru_utime) + kernel;
  cpu_in_ticks = usage.ru_utime.tv_usec % 1000 == 0 && usage.ru_stime.tv_usec % 1000 == 0;
  peak_kib = static_cast<double>(usage.ru_maxrss);
#ifdef __APPLE__
  // macOS gives it in bytes.
  peak_kib /= 1024;
#endif
  waits = usage.ru_nvcsw;
  page_faults = usage.ru_minflt;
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
