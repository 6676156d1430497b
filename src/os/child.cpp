#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "os/back_end.h"
#include "os/child.h"
#include "os/instruction_counter.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

constexpr std::size_t stderr_tail_bytes = 2000;
/// Unread output is freed once it takes so much room.
constexpr long most_unread_bytes = 64 << 20;

int null_device() {
  static const Descriptor device(::open("/dev/null", O_RDWR | O_CLOEXEC));
  if (!device) fail_with_errno("open", "/dev/null");
  return device.get();
}

/// The input is a file and not a pipe, so that a program which never reads it blocks nothing, and
/// feeding it is not timed.
Descriptor standard_input_for(const Command& command) {
  if (command.input.empty()) {
    if (command.input_file.empty()) return {};
    Descriptor file(::open(command.input_file.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) fail_with_errno("read", command.input_file);
    return file;
  }
  Descriptor file = nameless_file();
  const auto append = [&](std::string_view bytes) {
    if (!file || !file.write_all(bytes)) fail_with_errno("store", "the standard input");
  };
  if (!command.input_file.empty()) stream_file(command.input_file, append);
  append(command.input);
  if (::lseek(file.get(), 0, SEEK_SET) != 0) fail_with_errno("rewind", "the standard input");
  return file;
}

/// Unlike a pipe, a file never makes the program wait for the runner. Gives none under a limit on
/// file size, which the output could exceed.
Descriptor file_for_unread_output() {
  rlimit size{};
  if (::getrlimit(RLIMIT_FSIZE, &size) != 0 || size.rlim_cur != RLIM_INFINITY) return {};
  return nameless_file();
}

void keep_tail(std::string& tail, std::string_view more) {
  tail += more.substr(more.size() - std::min(more.size(), stderr_tail_bytes));
  tail.erase(0, tail.size() - std::min(tail.size(), stderr_tail_bytes));
}

}  // namespace

Child::Child(const Command& command, const RunOptions& options)
    : options_(options), timeout_(command.timeout) {
  const Descriptor input = standard_input_for(command);
  Launch how = {{input ? input.get() : null_device()},
                options.exact_peak_memory,
                options.count_instructions,
                options.draw};
  Descriptor log;
  if (!options.service_log.empty()) {
    log = Descriptor(
        ::open(options.service_log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!log) fail_with_errno("write", options.service_log);
    how.streams[1] = how.streams[2] = log.get();
  } else if (!options.on_stdout) {
    unread_output_ = file_for_unread_output();
    how.streams[1] = unread_output_.get();
  }
  if (!options.report_pipe.empty()) open_report_pipe();
  for (int stream = unread_output_ ? 2 : 1; !log && stream <= 2; ++stream) {
    int ends[2];
    if (::pipe(ends) != 0) fail_with_errno("make", "a pipe");
    pipes_[stream - 1] = {Descriptor(ends[0]), Descriptor(ends[1])};
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    if (::fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0) fail_with_errno("make", "a pipe");
    how.streams[stream] = ends[1];
  }
  started_ = launch(command, how);
  if (!running()) outcome_ = {Outcome::End::not_started, started_.error};
}

Child::~Child() {
  if (!running()) return;
  ::kill(-id(), SIGKILL);
  if (::kill(id(), SIGKILL) == 0) reap(0);
}

Milliseconds Child::elapsed() const {
  return paused_at_.value_or(monotonic_time()) - started_.time;
}

Milliseconds Child::time_left() const { return timeout_ - elapsed(); }

void Child::open_report_pipe() {
  const char* const path = options_.report_pipe.c_str();
  Descriptor& both_ends = pipes_[2].read_end;
  if (::mkfifo(path, 0600) == 0)
    both_ends = Descriptor(::open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC));
  if (!both_ends) fail_with_errno("make", path);
#ifdef F_SETPIPE_SZ
  // A write is only mixed with another process's when the pipe is full.
  ::fcntl(both_ends.get(), F_SETPIPE_SZ, 1 << 20);
#endif
}

void Child::free_unread_output() {
  constexpr long block_bytes = 512;
  struct stat file {};
  if (unread_output_ && ::fstat(unread_output_.get(), &file) == 0 &&
      file.st_blocks > most_unread_bytes / block_bytes) {
    // The program keeps its offset, so its next write leaves a hole that takes no room.
    if (::ftruncate(unread_output_.get(), 0) != 0) fail_with_errno("free", "a program's output");
  }
}

void Child::pause() {
  if (!running() || paused_at_) return;
  ::kill(-id(), SIGSTOP);
  paused_at_ = monotonic_time();
}

void Child::resume() {
  if (!running() || !paused_at_) return;
  started_.time += monotonic_time() - *std::exchange(paused_at_, std::nullopt);
  ::kill(-id(), SIGCONT);
}

void Child::add_pipes(std::vector<int>& watched) const {
  for (const Pipe& pipe : pipes_) {
    if (running() && pipe.read_end) watched.push_back(pipe.read_end.get());
  }
}

bool Child::reap(int flags) {
  const Milliseconds wall = elapsed();
  int status = 0;
  rusage usage{};
  if (::wait4(id(), &status, flags, &usage) != id()) return false;
  started_.id = 0;
  outcome_.take_status(status);
  outcome_.take_usage(usage);
  outcome_.wall = wall;
  return true;
}

void Child::attend() {
  if (!running() || reap(WNOHANG)) return;
  if (elapsed() < timeout_) {
    read_some();
    free_unread_output();
    return;
  }
  ::kill(-id(), SIGKILL);
  if (::kill(id(), SIGKILL) == 0) reap(0);
  started_.id = 0;
  outcome_.end = Outcome::End::timed_out;
}

bool Child::read_some() {
  static char buffer[1 << 16];
  bool any = false;
  const std::array sinks = {&options_.on_stdout, &options_.on_stderr, &options_.on_report};
  for (std::size_t i = 0; i < pipes_.size(); ++i) {
    const Pipe& pipe = pipes_[i];
    const ssize_t count = pipe.read_end ? ::read(pipe.read_end.get(), buffer, sizeof buffer) : 0;
    if (count <= 0) continue;
    any = true;
    const std::string_view chunk(buffer, static_cast<std::size_t>(count));
    if (sinks[i] == &options_.on_stderr) keep_tail(outcome_.stderr_tail, chunk);
    if (*sinks[i]) (*sinks[i])(chunk);
  }
  return any;
}

Outcome Child::finish() {
  while (read_some()) {
  }
  if (!options_.service_log.empty()) {
    stream_file(options_.service_log,
                [&](std::string_view chunk) { keep_tail(outcome_.stderr_tail, chunk); });
  }
  outcome_.instructions = read_instruction_counter(started_.instruction_counter);
  return outcome_;
}

}  // namespace benchgate::os
