// With SLOW, each of these jobs takes several times as long, in a function of its own.
#include <benchmark/benchmark.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "slow.h"

void spin_in_library(long steps);

namespace app {

constexpr long times = SLOW != 0 ? 12 : 1;
constexpr long steps = 1'000'000;

[[gnu::always_inline]] inline void spin(long count) {
  for (volatile long i = 0; i < count; i = i + 1) continue;  // the spinning line
}

[[gnu::noinline]] void steady() {
  for (volatile long i = 0; i < steps; i = i + 1) continue;
}

[[gnu::noinline]] void compute() { spin(steps * times); }

[[gnu::noinline]] void fill_map() {
  std::map<long, std::string> entries;
  for (long i = 0; i < 4000 * times; ++i) entries[i].assign(100, 'x');
  benchmark::DoNotOptimize(entries);
}

[[gnu::noinline]] void doze() {
  usleep(4000 * times);
  benchmark::ClobberMemory();
}

[[gnu::noinline]] void touch_pages() {
  constexpr std::size_t size = std::size_t{1} << 20;
  for (long round = 0; round < 2 * times; ++round) {
    void* memory = mmap(nullptr, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (std::size_t at = 0; at < size; at += 4096) static_cast<volatile char*>(memory)[at] = 1;
    munmap(memory, size);
  }
}

/// It fails if a profiler breaks its wait.
[[gnu::noinline]] void await_events() {
  const int events = epoll_create1(0);
  epoll_event event;
  if (epoll_wait(events, &event, 1, 20 * times) != 0) std::abort();
  close(events);
}

[[gnu::noinline]] void doze_beside_a_spinner() {
  std::atomic<bool> done = false;
  std::thread spinner([&] {
    while (!done) spin(100);
  });
  usleep(20'000 * times);
  done = true;
  spinner.join();
}

[[gnu::noinline]] void compute_in_a_pool() {
  std::vector<std::thread> pool;
  pool.reserve(64);
  for (int i = 0; i < 64; ++i) pool.emplace_back([] { spin(steps * times / 4); });
  for (std::thread& thread : pool) thread.join();
}

[[gnu::noinline]] void two_lambdas() {
  [] { spin(steps); }();
  [] {
    for (volatile long i = 0; i < steps * times; i = i + 1) continue;
  }();
}

[[gnu::noinline]] void untimed() { spin(steps * times * 3); }

}  // namespace app

int main(int count, char** words) {
  const std::string job = words[1];
  if (job == "cases") {
    benchmark::RegisterBenchmark("calm", [](benchmark::State& state) {
      while (state.KeepRunning()) app::steady();
    });
    benchmark::RegisterBenchmark("hit", [](benchmark::State& state) {
      while (state.KeepRunning()) app::fill_map();
    });
    benchmark::RegisterBenchmark("paused", [](benchmark::State& state) {
      app::untimed();
      while (state.KeepRunning()) {
        state.PauseTiming();
        app::untimed();
        state.ResumeTiming();
        app::compute();
      }
    });
    benchmark::Initialize(&count, words);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
  }
  for (long left = count > 2 ? std::atol(words[2]) : 1; left > 0; --left) {
    app::steady();
    if (job == "compute") app::compute();
    if (job == "thread") std::thread(app::compute).join();
    if (job == "library") spin_in_library(app::steps * app::times);
    if (job == "map") app::fill_map();
    if (job == "wait") app::doze();
    if (job == "events") app::await_events();
    if (job == "beside") app::doze_beside_a_spinner();
    if (job == "pool") app::compute_in_a_pool();
    if (job == "lambdas") app::two_lambdas();
    if (job == "faults") app::touch_pages();
  }
}
