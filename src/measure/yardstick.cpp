#include "measure/yardstick.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace benchgate::measure {
namespace {

constexpr Milliseconds time_for_each_job{80};

/// Other programs only ever add time, so the least of the repeats is the host's own. Each job
/// takes about a millisecond, so that even on a busy host some repeat runs undisturbed.
template <typename Job>
double least_ms(Executor& executor, Job job) {
  const Milliseconds end = executor.now() + time_for_each_job;
  Milliseconds least = Milliseconds::max();
  for (Milliseconds start = executor.now(); start < end; start = executor.now()) {
    job();
    least = std::min(least, executor.now() - start);
  }
  return least.count();
}

/// Writes one byte of each 64-byte line, or of each page.
void touch(volatile char* bytes, std::size_t size, std::size_t stride) {
  for (std::size_t at = 0; at < size; at += stride) bytes[at] = 1;
}

}  // namespace

void compute(int steps) {
  volatile std::uint64_t state = 1;
  std::uint64_t value = state;
  for (int step = 0; step < steps; ++step) value = (value ^ (value >> 29U)) * 0xBF58476D1CE5U;
  state = value;
}

Yardstick time_yardstick(Executor& executor) {
  // Above the size that an allocator keeps for reuse, and that of most caches.
  constexpr std::size_t size = std::size_t{48} << 20;
  constexpr std::size_t slice = size / 12;
  Yardstick times = {{"compute", least_ms(executor, [] { compute(500'000); })}};
  times["faults"] = least_ms(
      executor, [] { touch(std::make_unique_for_overwrite<char[]>(size).get(), slice / 4, 4096); });
  std::vector<char> block(size);
  times["memory"] = least_ms(executor, [&, next = std::size_t{0}]() mutable {
    touch(&block[next++ * slice % size], slice, 64);
  });
  const Command shell = {{"sh", "-c", ":"}};
  if (os::find_program(shell)) {
    times["spawn"] = least_ms(executor, [&] { executor.run({shell}); });
  }
  return times;
}

}  // namespace benchgate::measure
