// Makes a program's clocks run ten times as fast. Catch2 v2 studies its clock for a second or more
// at each start, which would be most of a case's time.
#include <dlfcn.h>

#include <ctime>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  static auto* const real =
      reinterpret_cast<decltype(&clock_gettime)>(dlsym(RTLD_NEXT, "clock_gettime"));
  const int status = real(clock, time);
  const long nanoseconds = 10 * time->tv_nsec;
  *time = {10 * time->tv_sec + nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  return status;
}
