// Samples a program's call stacks. A copy of the runner traces it with ptrace, and stops its
// threads at random moments.
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"
#include "os/elf/unwinder.h"
#include "os/file.h"
#include "os/linux/proc_stat.h"
#include "os/linux/tracer.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

/// What the kernel tells of one thread that this process traces.
class TracedThread {
 public:
  explicit TracedThread(pid_t id);

  [[nodiscard]] pid_t process() const { return process_; }

  /// Reads the state that the four functions below report.
  void update();
  [[nodiscard]] bool runs() const { return state_ == 'R'; }
  [[nodiscard]] bool waits() const { return state_ == 'S' || state_ == 'D'; }
  /// Such a wait, as for a disk, runs to its end before the thread stops.
  [[nodiscard]] bool waits_unbreakably() const { return state_ == 'D'; }
  [[nodiscard]] double new_page_faults() const { return new_page_faults_; }

  /// The arguments and the place of the system call that it is in, or nothing. They stay the same
  /// when the call is restarted, which its number does not.
  [[nodiscard]] std::string system_call() const;
  /// How often it has given up its core, to wait or to stop.
  [[nodiscard]] double pauses() const;

  // These are for a thread that has stopped.
  /// The CPU time since the last call. Absent where the kernel doesn't tell.
  std::optional<Milliseconds> take_cpu_time();
  /// A stop makes epoll_wait, sigtimedwait, semop and sockets with time-outs fail with EINTR. This
  /// has the kernel start such a call again, unless a signal's handler is about to run.
  void restart_broken_call() const;

 private:
  [[nodiscard]] std::string read(std::string_view name) const;
  [[nodiscard]] double status(std::string_view label) const;

  pid_t id_;
  pid_t process_;
  char state_ = 'R';
  double page_faults_ = 0;
  double new_page_faults_ = 0;
  Milliseconds cpu_time_{0};
};

TracedThread::TracedThread(pid_t id) : id_(id), process_(static_cast<pid_t>(status("\nTgid:"))) {}

std::string TracedThread::read(std::string_view name) const {
  return try_read(fmt::format("/proc/{0}/task/{0}/{1}", id_, name)).value_or("");
}

double TracedThread::status(std::string_view label) const {
  const std::string text = read("status");
  const std::size_t start = text.find(label);
  if (start == std::string::npos) return 0;
  const std::string_view rest = std::string_view(text).substr(start + label.size());
  return parse_number(trim(rest.substr(0, rest.find('\n')))).value_or(0);
}

void TracedThread::update() {
  const ProcStat stat(fmt::format("/proc/{0}/task/{0}", id_));
  state_ = stat.state;
  if (state_ == 'X') return;
  new_page_faults_ = stat.minor_faults - std::exchange(page_faults_, stat.minor_faults);
}

std::string TracedThread::system_call() const {
  const std::string text = read("syscall");
  const std::size_t number_end = text.find(' ');
  return number_end == std::string::npos || text.starts_with('-') ? "" : text.substr(number_end);
}

double TracedThread::pauses() const { return status("\nvoluntary_ctxt_switches:"); }

std::optional<Milliseconds> TracedThread::take_cpu_time() {
  const std::string text = read("schedstat");
  const Milliseconds total(parse_number(text.substr(0, text.find(' '))).value_or(0) / 1e6);
  if (total.count() == 0) return std::nullopt;
  return total - std::exchange(cpu_time_, total);
}

void TracedThread::restart_broken_call() const {
#ifdef __x86_64__
  // The kernel's ERESTARTNOHAND. On other processors the kernel decides on a restart before the
  // thread stops, so this wouldn't work there.
  constexpr long restart_unless_handled = -514;
  user_regs_struct registers{};
  if (::ptrace(PTRACE_GETREGS, id_, 0, &registers) != 0) return;
  const auto call = static_cast<long>(registers.orig_rax);
  // A `close` that fails has still freed its descriptor.
  if (call < 0 || call == SYS_close || static_cast<long>(registers.rax) != -EINTR) return;
  registers.rax = static_cast<unsigned long>(restart_unless_handled);
  ::ptrace(PTRACE_SETREGS, id_, 0, &registers);
#endif
}

constexpr std::string_view sampler_flag = "--sample-stacks";
constexpr std::string_view clock_sampler_flag = "--sample-stacks-and-clocks";
/// Enough to tell who read a clock. A harness may do so in every iteration.
constexpr std::size_t frames_of_a_clock_reading = 6;
/// A sample takes the tracer about a third of this.
constexpr Milliseconds mean_interval{0.25};
constexpr Milliseconds longest_hold{20};

/// The kernel tells how many page faults a thread has had, but not what they cost.
Milliseconds time_of_a_page_fault() {
  constexpr std::size_t pages = 64;
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  void* const memory =
      ::mmap(nullptr, pages * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return {};
  std::vector<Milliseconds> times;
  for (std::size_t i = 0; i < pages; ++i) {
    const Milliseconds start = monotonic_time();
    static_cast<volatile char*>(memory)[i * page] = 1;
    times.push_back(monotonic_time() - start);
  }
  ::munmap(memory, pages * page);
  std::ranges::sort(times);
  return times[pages / 2];
}

/// A short time slice lets the tracer take a core from the program when a sample is due. Linux
/// before 6.12 ignores the request.
void ask_for_short_slices() {
  struct {
    std::uint32_t size = 48, policy = SCHED_OTHER;
    std::uint64_t flags = 0;
    std::int32_t nice = ::getpriority(PRIO_PROCESS, 0), priority = 0;
    std::uint64_t slice_ns = 100'000, deadline = 0, period = 0;
  } const attributes;
  ::syscall(SYS_sched_setattr, 0, &attributes, 0);
}

/// From now on, this process and its children stop whenever they read a clock of CPU time.
void stop_at_cpu_clocks() {
  constexpr unsigned low_half = std::endian::native == std::endian::big ? 4 : 0;
  sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clock_gettime, 0, 4),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args) + low_half),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CLOCK_THREAD_CPUTIME_ID, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CLOCK_PROCESS_CPUTIME_ID, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const sock_fprog filter = {std::size(steps), steps};
  // If this is refused there are no readings, which the reader of the samples reports.
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) == 0) {
    ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter);
  }
}

/// A thread is stopped only once in a wait, since each stop may start its time-out anew.
struct Wait {
  std::string call;
  /// The thread's `pauses()` when it stopped.
  double pauses = 0;
  Milliseconds first_seen{0};
  Milliseconds last_seen{0};
  std::size_t samples_before = 0;
  std::vector<CodeAddress> stack;
};

struct SampledThread : TracedThread {
  using TracedThread::TracedThread;

  Milliseconds last_active = monotonic_time();
  std::optional<Wait> wait;
  /// Where it last ran outside the kernel.
  std::vector<CodeAddress> last_stack;

  [[nodiscard]] bool is_in_known_wait() const {
    return wait && wait->call == system_call() && pauses() <= wait->pauses + 1;
  }
};

class StackSampler {
 public:
  explicit StackSampler(pid_t program) : program_(program) {}

  /// Gives the program's exit status.
  int follow() {
    std::minstd_rand random(random_seed());
    // Random intervals can't fall into step with a loop in the program.
    std::uniform_real_distribution<double> factor(0.5, 1.5);
    while (!status_) {
      const Milliseconds start = monotonic_time();
      attend_until(start + mean_interval * factor(random), false);
      if (has_started_ && !status_) take_samples(start);
      write_samples();
    }
    return *status_;
  }

  [[nodiscard]] const std::string& lines() const { return lines_; }

 private:
  void resume_stopped() {
    // A call on a thread that was killed meanwhile fails, and the next wait reports its end.
    for (const auto& [id, signal] : stopped_) ::ptrace(PTRACE_CONT, id, 0, signal);
    stopped_.clear();
  }

  /// Handles the threads' stops until `end`. With `gathers`, it resumes no thread, and returns once
  /// all that are due have stopped.
  void attend_until(Milliseconds end, bool gathers) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    while (!status_ && monotonic_time() < end && !(gathers && due_.empty())) {
      const bool found = attend(WNOHANG);
      if (!gathers) resume_stopped();
      if (found) continue;
      const std::timespec limit = to_timespec(end - monotonic_time());
      ::sigtimedwait(&children, nullptr, &limit);
    }
  }

  void take_samples(Milliseconds start) {
    bool any_runs = false;
    for (auto& [id, thread] : threads_) {
      thread.update();
      any_runs |= thread.runs();
      if (thread.waits() && thread.is_in_known_wait()) {
        thread.wait->last_seen = monotonic_time();
      } else if (thread.runs() || thread.waits()) {
        thread.last_active = monotonic_time();
        if (!thread.waits_unbreakably()) due_[id] = thread.system_call();
      }
    }
    const pid_t idler = any_runs ? 0 : latest_to_wait();
    const bool holds_us_up = idler != 0 && threads_.at(idler).waits_unbreakably();
    if (holds_us_up) due_[idler] = threads_.at(idler).system_call();
    interval_ = monotonic_time() - start;
    std::erase_if(
        due_, [](const auto& item) { return ::ptrace(PTRACE_INTERRUPT, item.first, 0, 0) != 0; });
    // Hold the stopped threads until all have stopped. Otherwise they would take the cores from the
    // rest, and work unsampled. One thread may be waiting for another, so the hold is short.
    attend_until(monotonic_time() + longest_hold, true);
    while (!due_.empty() && !status_) {
      resume_stopped();
      attend(0);
    }
    resume_stopped();

    const Milliseconds whole = monotonic_time() - start;
    count_busy_cores(whole);
    if (const auto found = threads_.find(idler); found != threads_.end() && found->second.wait) {
      samples_.push_back({.kind = StackSample::Kind::waiting,
                          .weight = (holds_us_up ? whole : interval_).count(),
                          .stack = found->second.wait->stack});
    }
  }

  /// The waiting thread that was active last, or 0 if none waits.
  [[nodiscard]] pid_t latest_to_wait() const {
    const auto latest = std::ranges::max_element(threads_, {}, [](const auto& item) {
      return std::pair(item.second.waits(), item.second.last_active);
    });
    return latest != threads_.end() && latest->second.waits() ? latest->first : 0;
  }

  void count_busy_cores(Milliseconds elapsed) {
    double cores = 0;
    for (const StackSample& sample : samples_) {
      if (sample.is_work()) cores += std::min(sample.weight / elapsed.count(), 1.0);
    }
    for (StackSample& sample : samples_) sample.cores = std::max(cores, 1.0);
  }

  void write_samples() {
    for (const StackSample& sample : samples_) lines_ += line_of(sample);
    written_ += samples_.size();
    samples_.clear();
  }

  Unwinder& unwinder_of(const TracedThread& thread) {
    return unwinders_.try_emplace(thread.process(), thread.process()).first->second;
  }

  /// `call` is the system call in which the thread was seen before it stopped.
  void record(pid_t id, SampledThread& thread, const std::string& call) {
    std::vector<CodeAddress> stack = unwinder_of(thread).stack_of(id);
    if (thread.waits()) {
      const Milliseconds now = monotonic_time();
      thread.wait = {call, thread.pauses(), now, now, written_ + samples_.size(), std::move(stack)};
      return;
    }
    // A thread that only waits for a core costs nothing.
    const double ms = thread.take_cpu_time().value_or(interval_).count();
    samples_.push_back({.kind = thread.system_call().empty() ? StackSample::Kind::running
                                                             : StackSample::Kind::in_kernel,
                        .weight = ms,
                        .detail = std::min(ms, thread.new_page_faults() * page_fault_.count()),
                        .stack = std::move(stack)});
    if (samples_.back().kind == StackSample::Kind::running)
      thread.last_stack = samples_.back().stack;
  }

  void end_wait(SampledThread& thread, bool is_exiting) {
    std::optional<Wait> wait = std::exchange(thread.wait, std::nullopt);
    // A wait that the end of the program cut short has no length of its own.
    if (!wait || (is_exiting && wait->call == thread.system_call())) return;
    samples_.push_back({.kind = StackSample::Kind::whole_wait,
                        .weight = (wait->last_seen - wait->first_seen).count(),
                        .detail = static_cast<double>(wait->samples_before),
                        .stack = std::move(wait->stack)});
  }

  /// Deals with one thread that has stopped or ended. False if there is none.
  bool attend(int flags) {
    int status = 0;
    const pid_t id = ::waitpid(-1, &status, __WALL | flags);
    if (id < 0) status_ = 1;
    if (id <= 0) return false;
    auto due = due_.extract(id);
    if (!WIFSTOPPED(status)) {
      threads_.erase(id);
      unwinders_.erase(id);
      if (id == program_) status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
      return true;
    }
    const int event = status >> 16;
    SampledThread& thread = threads_.try_emplace(id, id).first->second;
    if (event == PTRACE_EVENT_EXEC) {
      unwinders_.erase(id);
      has_started_ = true;
      // The process's other threads are gone, and none of them will stop.
      std::erase_if(due_,
                    [&](const auto& item) { return threads_.at(item.first).process() == id; });
    }
    end_wait(thread, event == PTRACE_EVENT_EXIT);
    if (event == PTRACE_EVENT_EXIT) {
      // On crowded cores, a short thread does most of its work after its last sample.
      samples_.push_back({.weight = thread.take_cpu_time().value_or(Milliseconds(0)).count(),
                          .stack = std::move(thread.last_stack)});
    } else if (due) {
      record(id, thread, due.mapped());
    }
    if (event == PTRACE_EVENT_SECCOMP) {
      samples_.push_back({.kind = StackSample::Kind::clock_reading,
                          .stack = unwinder_of(thread).stack_of(id, frames_of_a_clock_reading)});
    }
    // Under a tracer, even a signal that the program ignores breaks its wait.
    if (event == 0 || event == PTRACE_EVENT_STOP) thread.restart_broken_call();
    if (event == PTRACE_EVENT_EXIT) threads_.erase(id);
    stopped_[id] = event == 0 ? WSTOPSIG(status) : 0;
    return true;
  }

  pid_t program_;
  bool has_started_ = false;
  std::optional<int> status_;
  Milliseconds page_fault_ = time_of_a_page_fault();
  std::map<pid_t, SampledThread> threads_;
  std::map<pid_t, Unwinder> unwinders_;
  /// The threads that were asked to stop, each with the system call that it was in.
  std::map<pid_t, std::string> due_;
  /// How long the program ran before the latest samples were taken.
  Milliseconds interval_{0};
  /// The stopped threads, each with the signal to pass on to it.
  std::map<pid_t, long> stopped_;
  /// The samples that are not yet in `lines_`.
  std::vector<StackSample> samples_;
  std::size_t written_ = 0;
  std::string lines_;
};

int sample_program(const TracerArguments& arguments, bool with_clocks) {
  constexpr long options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                           PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT | PTRACE_O_TRACESECCOMP |
                           PTRACE_O_EXITKILL;
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) fail_with_errno("start", "the program");
  const Descriptor gate(ends[0]);
  const Descriptor opener(ends[1]);
  const pid_t program = ::fork();
  if (program < 0) fail_with_errno("start", "the program");
  if (program == 0) {
    char go = 0;
    if (::read(gate.get(), &go, 1) != 1) ::_exit(1);
    // Under SCHED_BATCH a thread keeps its share of the cores, but doesn't preempt the tracer when
    // it is resumed.
    const sched_param none{};
    ::sched_setscheduler(0, SCHED_BATCH, &none);
    if (with_clocks) stop_at_cpu_clocks();
    arguments.become_program();
  }
  if (::ptrace(PTRACE_SEIZE, program, 0, options) != 0) {
    const int refusal = errno;
    ::kill(program, SIGKILL);
    fail(
        "cannot trace the program: this system refuses ptrace ({}); in a container, allow it with "
        "--cap-add SYS_PTRACE",
        std::strerror(refusal));
  }
  sigset_t children;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &children, nullptr);
  ::prctl(PR_SET_TIMERSLACK, 1000UL, 0, 0, 0);
  ask_for_short_slices();
  StackSampler sampler(program);
  if (!opener.write_all("!")) fail_with_errno("start", "the program");
  const int status = sampler.follow();
  write_file(arguments.output, sampler.lines());
  return status;
}

}  // namespace

Command sampling_stacks(Command command, const std::string& file, bool with_clocks) {
  return through_tracer(with_clocks ? clock_sampler_flag : sampler_flag, file, std::move(command));
}

void act_as_stack_sampler(int argc, char** argv) {
  for (const std::string_view flag : {sampler_flag, clock_sampler_flag}) {
    const TracerArguments arguments(flag, argc, argv);
    if (arguments.output == nullptr) continue;
    try {
      ::_exit(sample_program(arguments, flag == clock_sampler_flag));
    } catch (const Error& error) {
      // Report the failure in the file, since an exit status would be taken for the program's.
      write_file(arguments.output, sampler_failure + std::string(error.what()));
      ::_exit(0);
    }
  }
}

}  // namespace benchgate::os
