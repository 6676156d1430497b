#include <fcntl.h>
#include <netinet/in.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "model/error.h"
#include "model/text.h"
#include "os/file.h"
#include "os/system.h"

namespace benchgate::os {
namespace {

std::string cpu_model() {
  // The first processor's entry is enough, and reading them all is slow on a large machine.
  char buffer[1024];
  const Descriptor file(::open("/proc/cpuinfo", O_RDONLY | O_CLOEXEC));
  const ssize_t count = file ? ::read(file.get(), buffer, sizeof buffer) : 0;
  const auto lines = split({buffer, static_cast<std::size_t>(std::max<ssize_t>(count, 0))}, '\n');
  const auto field = [&](std::string_view name) {
    for (const std::string_view line : lines) {
      const std::size_t colon = line.find(':');
      if (colon != line.npos && trim(line.substr(0, colon)) == name) {
        return std::string(trim(line.substr(colon + 1)));
      }
    }
    return std::string();
  };
  for (const char* const name : {"model name", "cpu", "uarch"}) {
    if (std::string model = field(name); !model.empty()) return model;
  }
  if (field("CPU part").empty()) return "unknown CPU";
  return fmt::format("implementer {} part {}", field("CPU implementer"), field("CPU part"));
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::vector<std::string> environment_names() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry)
    names.emplace_back(split(*entry, '=')[0]);
  return names;
}

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) == 1; }

std::string machine_description() {
  utsname names{};
  if (::uname(&names) != 0) fail_with_errno("read", "the machine's name");
  const long cores = ::sysconf(_SC_NPROCESSORS_ONLN);
  return fmt::format("{}, {}, {} core{}", names.machine, cpu_model(), cores, cores == 1 ? "" : "s");
}

std::vector<std::pair<std::string, std::string>> machine_conditions() {
  std::vector<std::pair<std::string, std::string>> conditions;
  if (const auto load = try_read("/proc/loadavg"))
    conditions.emplace_back("load", split(*load, ' ')[0]);
  if (const auto governor = try_read("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")) {
    conditions.emplace_back("CPU governor", trim(*governor));
  }
  return conditions;
}

std::string own_executable() { return real_path("/proc/self/exe"); }

std::int64_t unix_time() { return std::time(nullptr); }

Milliseconds monotonic_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

std::timespec to_timespec(Milliseconds limit) {
  const auto nanoseconds = static_cast<long>(std::clamp(limit.count(), 0.0, 60'000.0) * 1e6);
  return {nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
}

std::uint64_t random_seed() {
  std::uint64_t seed = 0;
  if (::getrandom(&seed, sizeof seed, 0) < 0) fail_with_errno("read", "random bytes");
  return seed;
}

int free_port() {
  const Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address = {.sin_family = AF_INET};
  auto* const any = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (!socket || ::bind(socket.get(), any, size) != 0 ||
      ::getsockname(socket.get(), any, &size) != 0) {
    fail_with_errno("find", "a free port");
  }
  return ntohs(address.sin_port);
}

}  // namespace benchgate::os
