#include <benchmark/benchmark.h>

#include "counted.h"

static void after_set_up(benchmark::State& state) {
  count_once();
  long steps = 300'000'000;
  benchmark::DoNotOptimize(steps);
  benchmark::DoNotOptimize(churn(steps));
  while (state.KeepRunning()) {
    steps = 10L * WORK;
    benchmark::DoNotOptimize(steps);
    benchmark::DoNotOptimize(churn(steps));
  }
}
BENCHMARK(after_set_up);

BENCHMARK_MAIN();
