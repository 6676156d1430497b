// The Google Benchmark suite that bench/accuracy judges. WORK is 1000 for the usual amount of work.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

long scaled(long usual) {
  const char* const work = std::getenv("WORK");
  return usual * (work == nullptr ? 1000 : std::atol(work)) / 1000;
}

void hash(benchmark::State& state) {
  const long rounds = scaled(200);
  std::uint64_t value = 1;
  while (state.KeepRunning()) {
    for (long round = 0; round < rounds; ++round) value = (value ^ (value >> 29U)) * 0xBF58476D1CE5;
    benchmark::DoNotOptimize(value);
  }
}
BENCHMARK(hash);

void allocate(benchmark::State& state) {
  const long count = scaled(100);
  while (state.KeepRunning()) {
    for (long i = 0; i < count; ++i) {
      std::string text(64, 'x');
      benchmark::DoNotOptimize(text.data());
    }
  }
}
BENCHMARK(allocate);

void sum(benchmark::State& state) {
  const std::vector<double> values(static_cast<std::size_t>(scaled(2000)), 1.5);
  while (state.KeepRunning()) {
    double total = 0;
    for (const double value : values) total += value;
    benchmark::DoNotOptimize(total);
  }
}
BENCHMARK(sum);

}  // namespace

BENCHMARK_MAIN();
