#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "os/instruction_counter.h"
#include "os/launch.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

constexpr std::string_view launcher_name = "benchgate-launcher";
constexpr int launcher_channel = 3;

/// The controlling terminal, or -1 without one.
int own_terminal() {
  static const Descriptor terminal(::open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  return terminal.get();
}

/// Where the system refuses, the program draws its own addresses as usual.
void fix_addresses() {
  const int current = ::personality(0xFFFFFFFF);
  if (current >= 0) ::personality(static_cast<unsigned>(current) | ADDR_NO_RANDOMIZE);
}

/// Runs on the parent's memory, so it makes system calls and nothing else.
[[noreturn, gnu::noinline]] void become(const Image& image, const Launch& how, int terminal,
                                        int channel, volatile int& error) {
  sigset_t none;
  sigemptyset(&none);
  // The program gets its own group, so that one signal reaches all that it starts, and Ctrl-C
  // reaches only the runner.
  bool ready = ::setpgid(0, 0) == 0 && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
               (*image.folder == '\0' || ::chdir(image.folder) == 0);
  // In a background group, a program that used the terminal would be stopped until its time-out.
  if (terminal >= 0) ::ioctl(terminal, TIOCNOTTY);
  for (int stream = 0; stream < 3; ++stream) {
    ready = ready && ::dup2(how.streams[stream], stream) >= 0;
  }
  if (ready && channel >= 0) {
    ready = ::dup2(channel, launcher_channel) >= 0 && ::fcntl(launcher_channel, F_SETFD, 0) == 0;
  }
  if (how.draw) fix_addresses();
  if (ready && ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0) {
    ::execve(image.path, image.arguments, image.environment);
  }
  error = errno;
  ::_exit(not_started_status);
}

// vfork, because fork's page tables and posix_spawn's signal resets would count as the program's.
Started start_image(const Image& image, const Launch& how, int channel = -1) {
  const int terminal = own_terminal();
  volatile int error = 0;
  const Milliseconds time = monotonic_time();
  const pid_t id = ::vfork();  // NOLINT(clang-analyzer-security.insecureAPI.vfork)
  if (id == 0) become(image, how, terminal, channel, error);  // NOLINT(clang-analyzer-unix.Vfork)
  if (id < 0) fail_with_errno("start", image.path);
  if (error == 0) return {id, 0, time};
  ::waitpid(id, nullptr, 0);
  return {0, error, time};
}

bool receive_number(int channel, int& number) {
  return ::recv(channel, &number, sizeof number, MSG_WAITALL) == sizeof number;
}

bool send_number(int channel, int number) {
  return ::send(channel, &number, sizeof number, MSG_NOSIGNAL) == sizeof number;
}

Started start_through_launcher(const Image& image, const Launch& how) {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    fail_with_errno("start", image.path);
  }
  const Descriptor ours(ends[0]);
  Descriptor theirs(ends[1]);
  std::size_t word_count = 0;
  while (image.arguments[word_count] != nullptr) ++word_count;
  // The program's environment travels as arguments: its LD_PRELOAD is not meant for the launcher.
  std::vector<std::string> words = {std::string(launcher_name), image.path,
                                    std::to_string(word_count)};
  words.insert(words.end(), image.arguments, image.arguments + word_count);
  for (char* const* entry = image.environment; *entry != nullptr; ++entry) {
    words.emplace_back(*entry);
  }
  Started started = start_image(
      {"/proc/self/exe", pointers_to(words).data(), environ, image.folder}, how, theirs.get());
  theirs = Descriptor();
  if (started.id == 0) return started;
  // The launcher exits at once, and the runner, a subreaper, adopts its child. That child sends its
  // id, and waits for a reply before it starts the program.
  ::waitpid(started.id, nullptr, 0);
  if (!receive_number(ours.get(), started.id)) return {0, ECHILD};
  if (how.count_instructions) started.instruction_counter = open_instruction_counter(started.id);
  started.time = monotonic_time();
  if (!send_number(ours.get(), 1) || receive_number(ours.get(), started.error)) {
    ::waitpid(std::exchange(started.id, 0), nullptr, 0);
  }
  return started;
}

}  // namespace

Started start_program(const Image& image, const Launch& how) {
  return how.from_small_process || how.count_instructions ? start_through_launcher(image, how)
                                                          : start_image(image, how);
}

void act_as_launcher(int argc, char** argv) {
  if (argc < 4 || argv[0] != launcher_name) return;
  const long word_count = std::clamp(std::strtol(argv[2], nullptr, 10), 1L, argc - 3L);
  char** const entries = argv + 3 + word_count;
  const char* const path = argv[1];
  std::copy(argv + 3, entries, argv + 2);
  entries[-1] = nullptr;
  // Each page that the child touches counts towards the program's peak memory, so it calls only
  // `syscall`.
  if (::syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) != 0) ::_exit(0);
  int number = static_cast<int>(::syscall(SYS_getpid));
  if (::syscall(SYS_setpgid, 0, 0) == 0 &&
      ::syscall(SYS_fcntl, launcher_channel, F_SETFD, FD_CLOEXEC) == 0 &&
      ::syscall(SYS_write, launcher_channel, &number, sizeof number) == sizeof number &&
      ::syscall(SYS_read, launcher_channel, &number, sizeof number) == sizeof number &&
      ::syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) == 0) {
    ::syscall(SYS_execve, path, argv + 2, entries);
  }
  send_number(launcher_channel, errno);
  ::_exit(not_started_status);
}

}  // namespace benchgate::os
