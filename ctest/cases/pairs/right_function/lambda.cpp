#include <functional>

#include "slow.h"

volatile long sink;

__attribute__((noinline)) void call(const std::function<void()>& job) { job(); }

int main() {
  call([] {
    for (long step = 0; step < FACTOR * 4'000'000L; ++step) sink = sink + step;
  });
}
