// Notes each start of a program, so that the runner can tell when one never loads this library. The
// C library's functions call each other directly, so every one of them needs its stand-in.

#include <alloca.h>
#include <dlfcn.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "os/preload/heap_counter.h"
#include "os/preload/next_allocator.h"

namespace {

bool has_started(int status) { return status == 0; }
bool has_started(const FILE* pipe) { return pipe != nullptr; }

/// Calls the C library's `function`. An `exec` only returns if it has failed.
template <typename Result, typename... Arguments>
Result starting(const char* path, const char* function, Arguments... arguments) {
  auto& program = benchgate::os::tally().note_start(path);
  const auto call = reinterpret_cast<Result (*)(Arguments...)>(::dlsym(RTLD_NEXT, function));
  Result result = call(arguments...);
  if (!has_started(result)) --program.uncounted_starts;
  return result;
}

/// The kernel names a program that is started from a descriptor by its number.
struct DescriptorName {
  explicit DescriptorName(int file) { std::snprintf(text, sizeof text, "%d", file); }
  char text[16];
};

/// Gathers the words of an `execl` on the stack, which is all that a child of `vfork` may use.
template <typename Start>
int with_words(const char* first, va_list& rest, Start start) {
  va_list ahead;
  va_copy(ahead, rest);
  std::size_t count = 1;
  for (const char* word = first; word != nullptr; word = va_arg(ahead, const char*)) ++count;
  va_end(ahead);
  auto** const words = static_cast<char**>(alloca(count * sizeof(char*)));
  words[0] = const_cast<char*>(first);
  for (std::size_t i = 1; i < count; ++i) words[i] = va_arg(rest, char*);
  return start(words);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved ones.
extern "C" {

int execve(const char* path, char* const words[], char* const variables[]) noexcept {
  return starting<int>(path, "execve", path, words, variables);
}

int execvpe(const char* name, char* const words[], char* const variables[]) noexcept {
  return starting<int>(name, "execvpe", name, words, variables);
}

int fexecve(int file, char* const words[], char* const variables[]) noexcept {
  return starting<int>(DescriptorName(file).text, "fexecve", file, words, variables);
}

int execveat(int folder, const char* path, char* const words[], char* const variables[],
             int flags) noexcept {
  return starting<int>(*path == '\0' ? DescriptorName(folder).text : path, "execveat", folder, path,
                       words, variables, flags);
}

int execv(const char* path, char* const words[]) noexcept { return execve(path, words, environ); }

int execvp(const char* name, char* const words[]) noexcept { return execvpe(name, words, environ); }

int execl(const char* path, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int status = with_words(first, rest, [&](char** words) { return execv(path, words); });
  va_end(rest);
  return status;
}

int execlp(const char* name, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int status = with_words(first, rest, [&](char** words) { return execvp(name, words); });
  va_end(rest);
  return status;
}

int execle(const char* path, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int status = with_words(
      first, rest, [&](char** words) { return execve(path, words, va_arg(rest, char**)); });
  va_end(rest);
  return status;
}

int posix_spawn(pid_t* child, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, char* const words[], char* const variables[]) {
  return starting<int>(path, "posix_spawn", child, path, actions, attributes, words, variables);
}

int posix_spawnp(pid_t* child, const char* name, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, char* const words[],
                 char* const variables[]) {
  return starting<int>(name, "posix_spawnp", child, name, actions, attributes, words, variables);
}

// NOLINTBEGIN(performance-no-int-to-ptr): a system call takes its addresses as numbers.
long syscall(long number, ...) noexcept {
  static long (*next)(long, ...) = nullptr;
  if (next == nullptr) benchgate::os::find_next(next, "syscall");
  long words[6];
  va_list rest;
  va_start(rest, number);
  for (long& word : words) word = va_arg(rest, long);
  va_end(rest);
  const auto call = [&] {
    return next(number, words[0], words[1], words[2], words[3], words[4], words[5]);
  };
  const auto* const path = reinterpret_cast<const char*>(words[number == SYS_execve ? 0 : 1]);
  if ((number != SYS_execve && number != SYS_execveat) || path == nullptr) return call();
  auto& program = benchgate::os::tally().note_start(
      *path == '\0' ? DescriptorName(static_cast<int>(words[0])).text : path);
  const long failure = call();
  --program.uncounted_starts;
  return failure;
}
// NOLINTEND(performance-no-int-to-ptr)

FILE* popen(const char* line, const char* mode) {
  return starting<FILE*>("sh", "popen", line, mode);
}

/// Its status is the shell's, and doesn't tell whether the shell started.
int system(const char* line) {
  benchgate::os::tally().note_start("sh");
  return reinterpret_cast<int (*)(const char*)>(::dlsym(RTLD_NEXT, "system"))(line);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
