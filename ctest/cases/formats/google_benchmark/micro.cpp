#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <thread>

namespace {

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

/// A few nanoseconds for each ten multiplications.
void multiply(benchmark::State& state, int count) {
  unsigned value = 1;
  for ([[maybe_unused]] auto step : state) {
    for (int i = 0; i < count; ++i) benchmark::DoNotOptimize(value = value * 31 + 7);
  }
}

void steady(benchmark::State& state) {
  std::puts("a case's own output: {\"benchmarks\": [");
  multiply(state, 10);
}

void step(benchmark::State& state) {
  if (is_set("BROKEN")) return state.SkipWithError("no disk");
  multiply(state, is_set("SLOW") ? 300 : 10);
  state.counters["nodes"] = is_set("MORE_NODES") ? 8 : 7;
  state.counters["hits"] = is_set("SLOW") ? 1000 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  std::puts("starting up");
  const auto lists = [](std::string_view word) { return word == "--benchmark_list_tests=true"; };
  if (is_set("SLOW_LISTING") && std::any_of(argv, argv + argc, lists)) {
    std::this_thread::sleep_for(std::chrono::seconds(6));
  }
  benchmark::RegisterBenchmark("step", step);
  for (const char* name : {"a[", "b;c", "d e", "f(x)+*", "x,y", "\"é\" \\ ${z}", "step2"}) {
    benchmark::RegisterBenchmark(name, steady);
  }
  benchmark::RegisterBenchmark("fixed", steady)->Arg(3)->Iterations(100'000)->UseRealTime();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
