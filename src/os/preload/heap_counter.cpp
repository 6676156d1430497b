// A library that the runner preloads into a program, to count its allocations. It passes each call
// on to the next allocator. It uses nothing but the C library, so that it adds no allocation of its
// own.

#include "os/preload/heap_counter.h"

#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "os/preload/next_allocator.h"
#include "os/preload/own_allocators.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): others chose these
// names.
extern "C" {
/// Only a sanitizer that takes over the heap defines it.
[[gnu::weak]] std::size_t __sanitizer_get_allocated_size(const void* block);
/// AddressSanitizer would otherwise end the program before we could name it as the obstacle.
const char* __asan_default_options() { return "verify_asan_link_order=0"; }
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace benchgate::os {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

/// Takes the counts of a process that can't reach the shared tally. The runner then reports that
/// program as uncounted.
HeapTally unheard;
HeapTally* shared_tally = nullptr;
std::atomic<std::int64_t> live_bytes;

/// One line for `parse_stack_samples`.
struct StackLine {
  char text[8192];
  std::size_t size = 0;
  std::uintptr_t address = 0;

  void add_frame(const char* file, std::uintptr_t offset) {
    const std::size_t room = sizeof text - 1 - size;
    const int length = std::snprintf(text + size, room, "\t%s\t%zu", file, offset);
    if (length > 0 && static_cast<std::size_t>(length) < room)
      size += static_cast<std::size_t>(length);
  }
};

char own_program[1024];

int add_if_it_holds_address(dl_phdr_info* object, std::size_t /*size*/, void* line_to_fill) {
  StackLine& line = *static_cast<StackLine*>(line_to_fill);
  const std::uintptr_t offset = line.address - object->dlpi_addr;
  for (int i = 0; i < object->dlpi_phnum; ++i) {
    const auto& segment = object->dlpi_phdr[i];
    if (segment.p_type != PT_LOAD || offset - segment.p_vaddr >= segment.p_memsz) continue;
    // Leave out this library's own frames. The runner preloads it by a path in /proc.
    if (std::strncmp(object->dlpi_name, "/proc/", 6) == 0) return 1;
    line.add_frame(*object->dlpi_name == '\0' ? own_program : object->dlpi_name, offset);
    return 1;
  }
  return 0;
}

_Unwind_Reason_Code add_frame_of(_Unwind_Context* frame, void* line) {
  static_cast<StackLine*>(line)->address = _Unwind_GetIP(frame) - 1;
  ::dl_iterate_phdr(add_if_it_holds_address, line);
  return _URC_NO_REASON;
}

/// A pseudorandom number from 0 up to 1. Sampling every nth allocation could fall into step with a
/// loop in the program.
double chance_draw(std::uint64_t number) {
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15U;
  number *= odd;
  number = (number ^ (number >> 32U)) * odd;
  return static_cast<double>(number >> 11U) * 0x1p-53;
}

[[gnu::noinline]] void write_stack(double allocations, std::size_t size) {
  const int saved_errno = errno;
  const OwnWork own_work;
  StackLine line;
  // In thousandths, since the program's locale may write a decimal comma.
  line.size = static_cast<std::size_t>(
      std::snprintf(line.text, sizeof line.text, "a\t%.0fe-3\t%zu\t1", allocations * 1000, size));
  _Unwind_Backtrace(add_frame_of, &line);
  line.text[line.size++] = '\n';
  const int file = ::open(tally().stacks_file, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file >= 0) {
    [[maybe_unused]] const ssize_t written = ::write(file, line.text, line.size);
    ::close(file);
  }
  errno = saved_errno;
}

bool has_sanitizer() { return __sanitizer_get_allocated_size != nullptr; }

std::int64_t usable_bytes(void* block) {
  const auto usable_size = next_allocator().usable_size;
  // A sanitizer would end the program over a block that isn't its own.
  if (block == nullptr || usable_size == nullptr || has_sanitizer() || OwnWork::is_going_on)
    return 0;
  return static_cast<std::int64_t>(usable_size(block));
}

/// An allocator may call its own functions, and those calls reach us too.
template <typename Result, typename... Arguments>
Result passed_on(Result (*function)(Arguments...), Arguments... arguments) {
  const OwnWork own_work;
  return function == nullptr ? Result() : function(arguments...);
}

void* counted(void* block, std::size_t size, std::int64_t given_back = 0) {
  if (block == nullptr || OwnWork::is_going_on) return block;
  HeapTally& all = tally();
  const std::int64_t growth = usable_bytes(block) - given_back;
  const std::int64_t live = live_bytes.fetch_add(growth, relaxed) + growth;
  const std::uint64_t number = all.allocations.fetch_add(1, relaxed);
  all.bytes.fetch_add(size, relaxed);
  std::int64_t peak = all.peak_bytes.load(relaxed);
  while (live > peak && !all.peak_bytes.compare_exchange_weak(peak, live, relaxed)) {
  }
  if (all.allocations_a_stack > 0) {
    const double chance = std::min(
        1.0, std::max(1 / all.allocations_a_stack, static_cast<double>(size) / all.bytes_a_stack));
    if (chance_draw(number + 1) < chance) write_stack(1 / chance, size);
  }
  return block;
}

/// Marks this program's start as counted. The start was noted under the name that was asked for:
/// the loader's in `ld.so program`, and the first argument's where `execvp` hands a script without
/// `#!` to the shell.
void note_arrival(HeapTally& all, const char* first_argument) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the path's address as a number.
  const auto* const started = reinterpret_cast<const char*>(::getauxval(AT_EXECFN));
  for (const char* path : {started, static_cast<const char*>(own_program), first_argument}) {
    if (path == nullptr || all.program_at(path).uncounted_starts <= 0) continue;
    --all.program_at(path).uncounted_starts;
    return;
  }
}

/// glibc gives a constructor the arguments of `main`.
[[gnu::constructor]] void announce_program(int count, char** words) {
  HeapTally& all = tally();
  const OwnWork own_work;
  [[maybe_unused]] const ssize_t length =
      ::readlink("/proc/self/exe", own_program, sizeof own_program - 1);
  note_arrival(all, count > 1 ? words[1] : nullptr);
  find_next_operators();
  if (has_sanitizer()) {
    all.obstacle.note(HeapTally::Obstacle::sanitizer, own_program);
  } else if (std::strncmp(name_in(own_program), "qemu-", 5) == 0) {
    all.obstacle.note(HeapTally::Obstacle::emulator, own_program);
  }
  watch_for_own_allocators();
  errno = 0;
}

}  // namespace

/// A program's own `new` may or may not call malloc. It is tried in a child, since what it needs
/// may not be set up yet.
bool passes_us_by(void* (*allocate)(std::size_t, std::size_t)) {
  const pid_t child = ::fork();
  if (child == 0) {
    constexpr unsigned most_seconds = 10;
    ::alarm(most_seconds);
    shared_tally = &unheard;
    OwnWork::is_going_on = false;
    // A pool may call malloc to fill itself, but not each time.
    for (int tries = 0; tries < 3; ++tries) {
      const std::uint64_t before = unheard.allocations;
      allocate(16, 16);
      if (unheard.allocations == before) ::_exit(1);
    }
    ::_exit(0);
  }
  int status = 1;
  return child < 0 || ::waitpid(child, &status, 0) < 0 || status != 0;
}

/// The tally is opened on first use, since another library's constructor may allocate before this
/// one's has run. No second thread exists by then.
HeapTally& tally() {
  if (shared_tally != nullptr) return *shared_tally;
  // The C library has not yet set the environment, so a later call must look again.
  if (environ == nullptr) return unheard;
  const int saved_errno = errno;
  const char* const path = std::getenv(heap_tally_variable);
  const int file = path == nullptr ? -1 : ::open(path, O_RDWR | O_CLOEXEC);
  void* const memory =
      ::mmap(nullptr, sizeof(HeapTally), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (file >= 0) ::close(file);
  shared_tally = memory == MAP_FAILED ? &unheard : static_cast<HeapTally*>(memory);
  errno = saved_errno;
  return *shared_tally;
}

}  // namespace benchgate::os

using benchgate::os::counted;
using benchgate::os::live_bytes;
using benchgate::os::next_allocator;
using benchgate::os::passed_on;
using benchgate::os::relaxed;
using benchgate::os::usable_bytes;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved ones.
extern "C" {

void* malloc(std::size_t size) noexcept {
  return counted(passed_on(next_allocator().malloc, size), size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  return counted(passed_on(next_allocator().calloc, count, size), count * size);
}

void free(void* block) noexcept {
  if (block != nullptr) live_bytes.fetch_sub(usable_bytes(block), relaxed);
  passed_on(next_allocator().free, block);
}

void* realloc(void* block, std::size_t size) noexcept {
  const std::int64_t before = usable_bytes(block);
  void* const moved = passed_on(next_allocator().realloc, block, size);
  if (moved == nullptr && size == 0) live_bytes.fetch_sub(before, relaxed);
  return counted(moved, size, before);
}

void* reallocarray(void* block, std::size_t count, std::size_t size) noexcept {
  std::size_t bytes = 0;
  if (!__builtin_mul_overflow(count, size, &bytes)) return realloc(block, bytes);
  errno = ENOMEM;
  return nullptr;
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  return counted(passed_on(next_allocator().memalign, alignment, size), size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return counted(passed_on(next_allocator().aligned_alloc, alignment, size), size);
}

int posix_memalign(void** result, std::size_t alignment, std::size_t size) noexcept {
  const int error = passed_on(next_allocator().posix_memalign, result, alignment, size);
  if (error == 0) counted(*result, size);
  return error;
}

void* valloc(std::size_t size) noexcept {
  return counted(passed_on(next_allocator().valloc, size), size);
}

void* pvalloc(std::size_t size) noexcept {
  return counted(passed_on(next_allocator().pvalloc, size), size);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
