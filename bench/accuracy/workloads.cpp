// The programs that bench/accuracy judges. Usage: workloads KIND WORK, where 1000 is the usual
// amount of work and 1050 is 5% more.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

using std::chrono::steady_clock;

/// Arithmetic and unpredictable branches on a table that fits the first-level cache.
std::uint64_t compute(long steps) {
  std::uint64_t table[256] = {};
  std::uint64_t state = 88172645463325252U;
  for (long step = 0; step < steps; ++step) {
    state ^= state << 13U;
    state ^= state >> 7U;
    state ^= state << 17U;
    if (state % 3 == 0) table[state % 256] += state / (table[step % 256] | 1U);
  }
  return table[state % 256];
}

std::uint64_t allocate(long steps) {
  std::map<unsigned, std::string> live;
  std::minstd_rand random;
  for (long step = 0; step < steps; ++step) {
    live[random() % 1024] = std::string(16 + random() % 400, 'x');
    live.erase(random() % 1024);
  }
  return live.size();
}

/// Follows one cycle through 4 MiB, in an order that no prefetcher can guess.
std::uint64_t chase(long steps) {
  std::vector<std::uint32_t> next(1U << 20U);
  for (std::uint32_t i = 0; i < next.size(); ++i)
    next[i] = (i * 1664525U + 1013904223U) % (1U << 20U);
  std::uint32_t place = 0;
  for (long step = 0; step < steps; ++step) place = next[place];
  return place;
}

std::uint64_t compute_on_two_threads(long steps) {
  std::uint64_t other = 0;
  std::thread thread([&] { other = compute(steps); });
  const std::uint64_t own = compute(steps + 1);
  thread.join();
  return own + other;
}

/// Like a client of a server: a little work, then a wait for the answer.
std::uint64_t compute_and_wait(long requests) {
  std::uint64_t sum = 0;
  for (long request = 0; request < requests; ++request) {
    sum += compute(60'000 + request);
    std::this_thread::sleep_for(std::chrono::microseconds(400));
  }
  return sum;
}

/// The noisy neighbour: bursts of sweeping through 64 MiB, until it is killed.
[[noreturn]] void disturb() {
  std::vector<char> memory(64U << 20U);
  std::minstd_rand random(std::random_device{}());
  const auto some_time = [&] { return std::chrono::milliseconds(20 + random() % 280); };
  while (true) {
    for (const auto end = steady_clock::now() + some_time(); steady_clock::now() < end;) {
      std::rotate(memory.begin(), memory.begin() + 4096, memory.end());
    }
    std::this_thread::sleep_for(some_time());
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view kind = argc > 1 ? argv[1] : "";
  const long work = argc > 2 ? std::atol(argv[2]) : 0;
  if (kind == "neighbour") disturb();
  std::uint64_t result = 0;
  if (kind == "cpu") {
    result = compute(work * 8000);
  } else if (kind == "allocation") {
    result = allocate(work * 150);
  } else if (kind == "cache") {
    result = chase(work * 1500);
  } else if (kind == "threads") {
    result = compute_on_two_threads(work * 7000);
  } else if (kind == "waiting") {
    result = compute_and_wait(work * 40 / 1000);
  } else {
    std::fputs("usage: workloads cpu|allocation|cache|threads|waiting|neighbour WORK\n", stderr);
    return 2;
  }
  std::printf("%llu\n", static_cast<unsigned long long>(result));
}
