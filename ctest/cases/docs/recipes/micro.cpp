#include <benchmark/benchmark.h>

#include "mylib.h"

void one_call(benchmark::State& state) {
  while (state.KeepRunning()) work();
}
BENCHMARK(one_call);
