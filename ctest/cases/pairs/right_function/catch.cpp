#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
#endif

#include "slow.h"

volatile long sink;

template <typename T, int Place>
struct Digit {};

template <typename T, int Place>
__attribute__((noinline)) Digit<T, Place> operator<<(Digit<T, Place> digit, long count) {
  for (long step = 0; step < count; ++step) sink = sink + step;
  return digit;
}

TEST_CASE("body") {
  BENCHMARK("run") {
    for (long step = 0; step < FACTOR * 1'000'000L; ++step) sink = sink + step;
  };
}

TEST_CASE("shift") {
  BENCHMARK("run") { return Digit<long, 0>() << FACTOR * 1'000'000L; };
}
