#include <benchmark/benchmark.h>

#include <limits>

namespace {

void fixed(benchmark::State& state) {
  for ([[maybe_unused]] auto step : state) state.SetIterationTime(0.002);
  state.SetBytesProcessed(state.iterations() * 1000);
  state.counters["ratio"] = std::numeric_limits<double>::quiet_NaN();
}
BENCHMARK(fixed)->UseManualTime()->Unit(benchmark::kMicrosecond)->Repetitions(3);

void grows(benchmark::State& state) {
  for ([[maybe_unused]] auto step : state) benchmark::ClobberMemory();
  state.SetComplexityN(state.range(0));
}
BENCHMARK(grows)->Arg(1)->Arg(2)->Iterations(1000)->Complexity();

void broken(benchmark::State& state) { state.SkipWithError("no disk"); }
BENCHMARK(broken);

}  // namespace
