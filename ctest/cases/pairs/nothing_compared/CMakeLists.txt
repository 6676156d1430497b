cmake_minimum_required(VERSION 3.22)
project(nothing_compared NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(read WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} TRIALS 1)
add_benchmark_suite(first)
add_benchmark(table SUITE first COMMAND cat table.txt PARSE "(?<name>[a-z]+) (?<time_ms>[0-9]+)"
              ROW "{name}" ${read})
