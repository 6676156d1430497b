cmake_minimum_required(VERSION 3.22)
project(guards NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_benchmark_suite(vm REQUIRE_ROWS "jit:*" TRIALS 1)
add_benchmark_guard(regions SUITE vm
  COMMAND sh -c "cat $LOG >&2" ENVIRONMENT LOG=${here}/regions.txt
  COUNT "^compiled" AT_LEAST 1 SHOW "compiled=^compiled" "interpreted=^interpreted"
  MESSAGE "is the JIT on?")
add_benchmark_guard(speedup SUITE vm FASTER jit:fib/o3_ms THAN jit:fib/plain_ms BY 2 OPTIONAL)
add_benchmark_guard(budget SUITE vm FIGURE interp:fib/plain_ms AT_MOST 0.05s BENCHMARK table)
add_subdirectory(sub)
