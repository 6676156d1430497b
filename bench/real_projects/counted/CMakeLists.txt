cmake_minimum_required(VERSION 3.22)
project(counted CXX)
find_package(Benchgate REQUIRED)
find_package(benchmark REQUIRED)
enable_testing()

add_benchmark(spin SOURCES spin.cpp)
add_benchmark(set_up SOURCES set_up.cpp LINK_LIBRARIES benchmark::benchmark FORMAT google-benchmark)
