#include "os/system.h"

#include <dlfcn.h>
#include <netinet/in.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "model/error.h"
#include "model/text.h"
#include "os/back_end.h"
#include "os/file.h"

// POSIX has each program declare this.
extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace benchgate::os {

std::optional<std::string> environment(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

char** environment_entries() { return environ; }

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

std::int64_t unix_time() { return std::time(nullptr); }

Milliseconds monotonic_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

std::timespec to_timespec(Milliseconds limit) {
  const auto nanoseconds = static_cast<long>(std::clamp(limit.count(), 0.0, 60'000.0) * 1e6);
  return {nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
}

std::uint64_t random_seed() {
  std::uint64_t seed = 0;
  if (::getentropy(&seed, sizeof seed) != 0) fail_with_errno("read", "random bytes");
  return seed;
}

int free_port() {
  const Descriptor socket(::socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{};
  address.sin_family = AF_INET;
  auto* const any = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (!socket || ::bind(socket.get(), any, size) != 0 ||
      ::getsockname(socket.get(), any, &size) != 0) {
    fail_with_errno("find", "a free port");
  }
  return ntohs(address.sin_port);
}

// A path with no slash would be looked for among the system's libraries.
Library::Library(const std::string& path) : path_(real_path(path)) {
  // Binding now keeps the dynamic linker out of the timed calls.
  void* const handle = ::dlopen(path_.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) fail("cannot load the library {}", ::dlerror());
  handle_.reset(handle, ::dlclose);
}

void* Library::symbol(const std::string& name) const {
  return ::dlsym(handle_.get(), name.c_str());
}

}  // namespace benchgate::os
