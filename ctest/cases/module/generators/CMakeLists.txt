cmake_minimum_required(VERSION 3.22)
project(consumer CXX)
find_package(Benchgate REQUIRED)
enable_testing()

add_benchmark(timed COMMAND steps MIN_DELTA 1min TRIALS 1)
add_subdirectory(sub)
