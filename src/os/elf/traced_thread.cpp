#include "os/elf/traced_thread.h"

#include <fmt/format.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>

#include <cerrno>
#include <utility>

#include "model/number.h"
#include "model/text.h"
#include "os/file.h"

namespace benchgate::os {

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
  constexpr std::size_t minor_faults_field = 7;
  const std::string text = read("stat");
  const std::size_t name_end = text.rfind(") ");
  state_ = name_end == std::string::npos ? 'X' : text[name_end + 2];
  if (state_ == 'X') return;
  const auto fields = split(std::string_view(text).substr(name_end + 2), ' ');
  const double total = parse_number(fields.at(minor_faults_field)).value_or(0);
  new_page_faults_ = total - std::exchange(page_faults_, total);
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
  // The kernel's ERESTARTNOHAND. On other processors it has decided before the thread stops.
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

}  // namespace benchgate::os
