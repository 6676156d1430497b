#include <benchmark/benchmark.h>

#include <cstdlib>
#include <fstream>

namespace {

constexpr int steps = 10'000;
constexpr int visits = 3;

void walk(benchmark::State& state) {
  unsigned value = 1;
  for ([[maybe_unused]] auto step : state) {
    for (int i = 0; i < steps; ++i) benchmark::DoNotOptimize(value = value * 31 + 7);
  }
  const auto total = static_cast<double>(visits * state.iterations());
  state.counters["summed"] = state.counters["exact_sum"] = total;
  state.counters["mean"] = {total, benchmark::Counter::kAvgIterations};
  if (const char* const log = std::getenv("WORK_LOG")) {
    std::ofstream(log, std::ios::app) << steps << ' ' << state.iterations() << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::RegisterBenchmark("walk", walk);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
