cmake_minimum_required(VERSION 3.22)
project(catch2 CXX)
find_package(Benchgate REQUIRED)
find_package(Catch2 REQUIRED)
enable_testing()

add_executable(tests tests.cpp quick_clock.cpp)
if(Catch2_VERSION VERSION_LESS 3)
  target_link_libraries(tests PRIVATE Catch2::Catch2)
else()
  target_link_libraries(tests PRIVATE Catch2::Catch2WithMain)
endif()
set(quick tests --benchmark-samples 5 --benchmark-resamples 100 --benchmark-warmup-time 1)

# The slowdown is of 100 times, so that no noise decides a verdict.
add_benchmark_suite(whole TOLERANCE 900% RETRIES 3)
add_benchmark(tests SUITE whole COMMAND ${quick} FORMAT catch2)

# Catch2 v2 spends seconds of each run on its clock, which is too long for layouts here.
add_benchmark_suite(each TOLERANCE 900% RETRIES 3 LAYOUTS off)
add_benchmark(tests SUITE each COMMAND ${quick} FORMAT catch2 DISCOVER)
