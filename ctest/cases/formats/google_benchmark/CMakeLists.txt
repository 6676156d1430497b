cmake_minimum_required(VERSION 3.22)
project(google_benchmark CXX)
find_package(Benchgate REQUIRED)
find_package(benchmark REQUIRED)
enable_testing()

add_executable(micro micro.cpp)
target_link_libraries(micro PRIVATE benchmark::benchmark)
target_compile_options(micro PRIVATE -O1)

# The slowdowns are of 30 times, so that no noise decides a verdict.
add_benchmark_suite(whole TOLERANCE 400% RETRIES 3 TRIALS 2 MIN_TIME 10ms)
add_benchmark(micro SUITE whole COMMAND micro FORMAT google-benchmark EXCLUDE_ROWS "micro/f(*"
  METRIC nodes EXACT)
add_benchmark(cpu SUITE whole COMMAND micro --benchmark_filter=^step --benchmark_repetitions=3
  FORMAT google-benchmark METRICS cpu_ms TRIALS 1)

add_benchmark_suite(each TOLERANCE 400% RETRIES 3 TRIALS 2 MIN_TIME 10ms)
add_benchmark(micro SUITE each COMMAND micro FORMAT google-benchmark DISCOVER)

if(SLOW_LISTING)
  add_benchmark(sleepy COMMAND micro FORMAT google-benchmark DISCOVER TRIALS 1 MIN_TIME 10ms
    ENVIRONMENT SLOW_LISTING=1)
endif()
