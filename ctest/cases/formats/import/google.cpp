#include <benchmark/benchmark.h>

#include <limits>
#include <locale>

namespace {

void fixed(benchmark::State& state) {
  for ([[maybe_unused]] auto step : state) state.SetIterationTime(0.002);
  state.SetBytesProcessed(state.iterations() * 1000);
  state.counters["ratio"] = std::numeric_limits<double>::quiet_NaN();
  state.SetLabel("1 kB, \"hot\"");
}
BENCHMARK(fixed)->UseManualTime()->Unit(benchmark::kMicrosecond)->Repetitions(3);

void grows(benchmark::State& state) {
  for ([[maybe_unused]] auto step : state) benchmark::ClobberMemory();
  state.SetComplexityN(state.range(0));
}
BENCHMARK(grows)->Arg(1)->Arg(2)->Iterations(1000)->Complexity();

void broken(benchmark::State& state) { state.SkipWithError("no disk"); }
BENCHMARK(broken);

// As a program does that shows its own messages in the user's language.
const std::locale earlier_locale = std::locale::global(std::locale(""));

}  // namespace
