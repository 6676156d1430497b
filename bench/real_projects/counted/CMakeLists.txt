cmake_minimum_required(VERSION 3.22)
project(counted CXX)
find_package(Benchgate REQUIRED)
find_package(benchmark REQUIRED)
enable_testing()

add_benchmark(spin SOURCES spin.cpp)
# Benchmarks of one suite share its risk of a false red, and so each needs more pairs.
add_benchmark_suite(harness)
add_benchmark(set_up SUITE harness SOURCES set_up.cpp LINK_LIBRARIES benchmark::benchmark
              FORMAT google-benchmark)
