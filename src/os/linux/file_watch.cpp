// The tracer writes down each path as it was asked for, and lets the call go on at once. What lies
// at the path is left to the reader of the list.

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstddef>
#include <map>
#include <unordered_set>

#include "model/error.h"
#include "model/text.h"
#include "os/file.h"
#include "os/file_watch.h"
#include "os/linux/tracer.h"
#include "os/process.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

constexpr std::string_view watcher_flag = "--watch-files";
constexpr std::string_view service_watcher_flag = "--watch-service";

/// Each entry of the list is one of these, a path or an address, and a zero byte.
enum class Use : char {
  object_folder = 'd',
  opened = 'o',
  mapped = 'm',
  started = 'x',
  foreign = 'f',
  tested = 't',
  written = 'w',
  /// Opened to read and write, as a database is. The file's time at that point comes first.
  writable = 'u',
  compiled = 'c',
  served = 's',
  reached = 'r',
};

/// A system call that takes a path, after a folder's descriptor or else first.
struct PathCall {
  unsigned number;
  int path_argument;
  Use use;
  bool is_relative_to_folder = true;
};

constexpr PathCall path_calls[] = {
    {SYS_openat, 1, Use::opened},        {SYS_execve, 0, Use::started, false},
    {SYS_execveat, 1, Use::started},     {SYS_newfstatat, 1, Use::tested},
    {SYS_statx, 1, Use::tested},         {SYS_faccessat, 1, Use::tested},
    {SYS_faccessat2, 1, Use::tested},    {SYS_openat2, 1, Use::opened},
    {SYS_renameat2, 3, Use::written},    {SYS_linkat, 3, Use::written},
    {SYS_symlinkat, 2, Use::written},    {SYS_mknodat, 1, Use::written},
#ifdef SYS_renameat
    {SYS_renameat, 3, Use::written},
#endif
#ifdef SYS_open
    {SYS_open, 0, Use::opened, false},   {SYS_creat, 0, Use::written, false},
    {SYS_stat, 0, Use::tested, false},   {SYS_lstat, 0, Use::tested, false},
    {SYS_access, 0, Use::tested, false}, {SYS_rename, 1, Use::written, false},
    {SYS_link, 1, Use::written, false},  {SYS_symlink, 1, Use::written, false},
#endif
};

/// Makes only the calls that matter stop for the tracer, so that the rest keep their speed. This
/// can't be undone, so it is not for a server that is to be timed later.
void stop_at_each_use() {
  const sock_filter stop = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE);
  const sock_filter pass = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  std::vector<sock_filter> steps = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  const auto by_flag = [&](unsigned call, unsigned argument, unsigned flag, sock_filter if_set,
                           sock_filter otherwise) {
    const auto offset = static_cast<unsigned>(offsetof(seccomp_data, args)) + 8 * argument;
    steps.insert(steps.end(),
                 {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4),
                  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset),
                  BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, flag, 0, 1), if_set, otherwise});
  };
  const auto stop_at = [&](unsigned call) {
    steps.insert(steps.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), stop});
  };
  by_flag(SYS_mmap, 2, PROT_EXEC, stop, pass);
  // This is how glibc asks about a file that is already open.
  by_flag(SYS_newfstatat, 3, AT_EMPTY_PATH, pass, stop);
  for (const PathCall& call : path_calls) stop_at(call.number);
  stop_at(SYS_bind);
  stop_at(SYS_connect);
  steps.push_back(pass);
  const sock_fprog filter = {static_cast<unsigned short>(steps.size()), steps.data()};
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

std::string path_behind(pid_t id, const std::string& link) {
  char target[PATH_MAX];
  const ssize_t size =
      ::readlink(fmt::format("/proc/{}/{}", id, link).c_str(), target, sizeof target);
  return size > 0 ? std::string(target, static_cast<std::size_t>(size)) : "";
}

std::string path_of_descriptor(pid_t id, int number) {
  return path_behind(id, number == AT_FDCWD ? "cwd" : fmt::format("fd/{}", number));
}

std::string absolute_in(pid_t id, int folder, const std::string& path) {
  return path.empty() || path[0] == '/' ? path : resolve(path_of_descriptor(id, folder), path);
}

/// As much as can be read of what a stopped process has at this address, and zeros for the rest.
template <typename Value>
Value value_at(pid_t id, std::uint64_t address) {
  Value value{};
  const iovec ours = {&value, sizeof value};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is the other process's.
  const iovec theirs = {reinterpret_cast<void*>(address), sizeof value};
  ::process_vm_readv(id, &ours, 1, &theirs, 1, 0);
  return value;
}

bool gains_privileges(const std::string& program) {
  struct stat status {};
  return ::stat(program.c_str(), &status) == 0 && (status.st_mode & (S_ISUID | S_ISGID)) != 0;
}

/// Digits, or nothing for a missing file.
std::string time_of_change(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return "";
  return fmt::format("{}{:09}", status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

class Watcher {
 public:
  Watcher(const char* list, bool is_service)
      : list_(::open(list, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)),
        is_service_(is_service) {
    const std::string given = try_read(list).value_or("");
    for (const std::string_view entry : split(given, '\0')) {
      if (!entry.empty()) object_folders_.emplace_back(entry.substr(1));
    }
  }

  bool attach(pid_t program) {
    constexpr long options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                             PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD;
    return list_ && ::ptrace(PTRACE_SEIZE, program, 0, options) == 0;
  }

  /// A call on a process that was killed meanwhile fails, and the next wait reports its end.
  void follow() {
    int status = 0;
    for (pid_t id = 0; (id = ::waitpid(-1, &status, __WALL)) > 0;) {
      const int event = status >> 16;
      if (!WIFSTOPPED(status) || event == PTRACE_EVENT_EXEC) compilers_.erase(id);
      if (!WIFSTOPPED(status)) continue;
      const long signal = WSTOPSIG(status);
      const bool is_call = event == PTRACE_EVENT_SECCOMP || signal == (SIGTRAP | 0x80);
      if (event == PTRACE_EVENT_EXEC) record(id, Use::mapped, path_behind(id, "exe"));
      const std::string program = is_call || event == PTRACE_EVENT_EXEC ? record_call(id) : "";
      auto request = is_service_ ? PTRACE_SYSCALL : PTRACE_CONT;
      if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) request = PTRACE_LISTEN;
      // A traced sudo would not become root.
      if (is_service_ && (is_dismissed() || gains_privileges(program))) request = PTRACE_DETACH;
      ::ptrace(request, id, 0, event != 0 || is_call ? 0 : signal);
    }
  }

 private:
  [[nodiscard]] bool is_dismissed() const {
    struct stat status {};
    return ::fstat(list_.get(), &status) != 0 || status.st_nlink == 0;
  }

  /// Gives the program that the call starts, if it starts one.
  std::string record_call(pid_t id) {
    __ptrace_syscall_info info{};
    if (::ptrace(PTRACE_GET_SYSCALL_INFO, id, sizeof info, &info) <= 0) return "";
    // The first call is the runner's own.
    if (own_processor_ == 0) own_processor_ = info.arch;
    if (info.arch != own_processor_) {
      record(id, Use::foreign, "code");
      return "";
    }
    if (info.op == PTRACE_SYSCALL_INFO_NONE || info.op == PTRACE_SYSCALL_INFO_EXIT) return "";
    // A seccomp stop has the number and the arguments in the same place as `entry`.
    const auto& [number, arguments] = info.entry;
    if (number == SYS_mmap && (arguments[2] & PROT_EXEC) != 0) {
      record(id, Use::mapped, path_of_descriptor(id, static_cast<int>(arguments[4])));
    } else if (number == SYS_bind || number == SYS_connect) {
      record_address(id, arguments[1], number == SYS_bind);
    }
    const PathCall* const call = std::ranges::find(path_calls, number, &PathCall::number);
    if (call == std::end(path_calls)) return "";
    const std::uint64_t* const at = arguments + call->path_argument;
    auto name = value_at<std::array<char, PATH_MAX>>(id, *at);
    name.back() = '\0';
    const int folder = call->is_relative_to_folder ? static_cast<int>(at[-1]) : AT_FDCWD;
    const std::string path = absolute_in(id, folder, name.data());
    if (call->use == Use::opened) {
      const std::uint64_t flags =
          number == SYS_openat2 ? value_at<std::uint64_t>(id, at[1]) : at[1];
      if ((flags & O_ACCMODE) == O_WRONLY) {
        record(id, Use::written, path);
        return "";
      }
      if ((flags & O_ACCMODE) == O_RDWR) record(id, Use::writable, time_of_change(path) + path);
    }
    record(id, call->use, path);
    return call->use == Use::started ? path : "";
  }

  void record_address(pid_t id, std::uint64_t address, bool listens) {
    auto local = value_at<sockaddr_un>(id, address);
    local.sun_path[sizeof local.sun_path - 1] = '\0';
    if (local.sun_family == AF_UNIX) {
      record(id, listens ? Use::written : Use::opened, absolute_in(id, AT_FDCWD, local.sun_path));
    } else if (local.sun_family == AF_INET || local.sun_family == AF_INET6) {
      const int port = ntohs(value_at<sockaddr_in>(id, address).sin_port);
      if (port != 0) record(id, listens ? Use::served : Use::reached, fmt::format("port {}", port));
    }
  }

  void record(pid_t id, Use use, const std::string& subject) {
    if (subject.empty()) return;
    if (!object_folders_.empty() && is_compiler(id)) {
      if (use != Use::opened && use != Use::tested) return;
      use = Use::compiled;
    }
    std::string entry = static_cast<char>(use) + subject + '\0';
    if (!listed_.contains(entry) && list_.write_all(entry)) listed_.insert(std::move(entry));
  }

  /// A process that a compiler starts counts as a compiler too.
  bool is_compiler(pid_t id) {
    if (const auto known = compilers_.find(id); known != compilers_.end()) return known->second;
    const std::string line = try_read(fmt::format("/proc/{}/cmdline", id)).value_or("");
    const auto words = split(line, '\0');
    const auto flag = std::ranges::find(words, "-MF");
    const std::string file =
        words.end() - flag > 1 ? absolute_in(id, AT_FDCWD, std::string(flag[1])) : "";
    const auto holds_it = [&](const std::string& folder) { return file.starts_with(folder + '/'); };
    const std::string status = try_read(fmt::format("/proc/{}/status", id)).value_or("");
    const std::size_t field = status.find("\nPPid:");
    const auto parent =
        compilers_.find(field == std::string::npos ? 0 : std::atoi(status.c_str() + field + 6));
    return compilers_[id] = std::ranges::any_of(object_folders_, holds_it) ||
                            (parent != compilers_.end() && parent->second);
  }

  Descriptor list_;
  bool is_service_;
  std::uint32_t own_processor_ = 0;
  std::vector<std::string> object_folders_;
  std::unordered_set<std::string> listed_;
  std::map<pid_t, bool> compilers_;
};

/// Starts a tracer of this process, and tells whether it attached. The tracer is not a child, since
/// the program would not expect one. It lives on while the program's servers do.
bool start_watcher(const char* list, bool is_service) {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return false;
  const Descriptor ours(ends[0]);
  Descriptor theirs(ends[1]);
  const pid_t program = ::getpid();
  pid_t tracer = 0;
  const auto pass = [&](const Descriptor& end, auto transfer) {
    return transfer(end.get(), &tracer, sizeof tracer) == sizeof tracer;
  };
  const pid_t child = ::fork();
  if (child == 0) {
    if (::fork() != 0) ::_exit(0);
    ::setsid();
    for (int stream = 0; stream < 3; ++stream) ::close(stream);
    Watcher watcher(list, is_service);
    tracer = ::getpid();
    if (pass(theirs, ::write) && pass(theirs, ::read) && watcher.attach(program) &&
        pass(theirs, ::write)) {
      watcher.follow();
    }
    ::_exit(0);
  }
  theirs = Descriptor();
  if (child < 0 || ::waitpid(child, nullptr, 0) < 0 || !pass(ours, ::read)) return false;
  // Without this, Yama lets only an ancestor trace.
  ::prctl(PR_SET_PTRACER, tracer, 0, 0, 0);
  return pass(ours, ::write) && pass(ours, ::read);
}

bool is_the_kernels(std::string_view path) {
  return path.starts_with("/proc/") || path.starts_with("/sys/") ||
         (path.starts_with("/dev/") && !path.starts_with("/dev/shm/"));
}

Command watched_by(std::string_view flag, Command command, const std::string& list,
                   const std::string& first_entries) {
  write_file(list, first_entries);
  // The leak sanitizer traces its own process as that ends, and fails if another does.
  command.environment.push_back(
      fmt::format("LSAN_OPTIONS={}:detect_leaks=0", environment("LSAN_OPTIONS").value_or("")));
  // A program that isn't there is reported as it would be without a tracer.
  return find_program(command) ? through_tracer(flag, list, std::move(command)) : command;
}

}  // namespace

Command watching_files(Command command, const std::string& list) {
  return watched_by(watcher_flag, std::move(command), list, "");
}

Command watching_build(Command command, const std::string& list,
                       const UsedFiles::Paths& object_folders) {
  std::string entries;
  for (const auto& folder : object_folders) {
    entries += static_cast<char>(Use::object_folder) + folder.string() + '\0';
  }
  return watched_by(watcher_flag, std::move(command), list, entries);
}

Command watching_service(Command command, const std::string& list) {
  return watched_by(service_watcher_flag, std::move(command), list, "");
}

void stop_watching(const std::string& list) {
  // The tracer lets go once the file that it writes has been replaced.
  if (const auto entries = try_read(list)) write_file(list, *entries);
}

UsedFiles read_used_files(const std::string& list) {
  const std::string text = try_read(list).value_or("");
  UsedFiles files;
  for (const std::string_view entry : split(text, '\0')) {
    if (entry.empty()) continue;
    auto use = static_cast<Use>(entry[0]);
    std::string subject(entry.substr(1));
    if (use == Use::writable) {
      const std::string earlier = subject.substr(0, subject.find('/'));
      subject.erase(0, earlier.size());
      if (time_of_change(subject) == earlier) continue;
      use = Use::written;
    }
    files.saw_a_start |= use == Use::started;
    files.saw_foreign_code |= use == Use::foreign;
    if (use == Use::served) files.served.insert(subject);
    if (use == Use::reached) files.reached.insert(subject);
    if (use == Use::object_folder || !subject.starts_with('/') || is_the_kernels(subject)) continue;
    std::error_code unreachable;
    const std::filesystem::path path = std::filesystem::weakly_canonical(subject, unreachable);
    if (unreachable || is_the_kernels(path.native())) continue;
    if (use == Use::compiled) {
      files.compiled.insert(path);
    } else if (use == Use::tested || !exists(path)) {
      if (use != Use::written) files.tested.insert(path);
    } else if (use == Use::written) {
      if (!is_folder(path)) files.written.insert(path);
    } else {
      files.opened.insert(path);
      if (use == Use::mapped) files.run.insert(path);
      if (use == Use::started) files.started.insert(subject);
    }
  }
  return files;
}

void act_as_file_watcher(int argc, char** argv) {
  for (const bool is_service : {false, true}) {
    const TracerArguments arguments(is_service ? service_watcher_flag : watcher_flag, argc, argv);
    if (arguments.output == nullptr) continue;
    if (start_watcher(arguments.output, is_service)) {
      // A harmless signal stops this process once. The tracer then resumes it so that it stops at
      // every system call.
      if (is_service) ::raise(SIGURG);
      if (!is_service) stop_at_each_use();
    }
    arguments.become_program();
  }
}

}  // namespace benchgate::os
