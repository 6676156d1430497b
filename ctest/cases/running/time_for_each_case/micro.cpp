#include <benchmark/benchmark.h>

#include <chrono>
#include <thread>

namespace {

constexpr int visits = 3;

void rest(benchmark::State& state, int milliseconds) {
  for ([[maybe_unused]] auto step : state)
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
  state.counters["visits"] = visits;
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::RegisterBenchmark("slow", rest, 2000);
  benchmark::RegisterBenchmark("quick", rest, 20);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
