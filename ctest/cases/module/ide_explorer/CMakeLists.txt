cmake_minimum_required(VERSION 3.22)
project(consumer NONE)
find_package(Benchgate REQUIRED)
enable_testing()

add_benchmark(steps COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/work.txt COUNT step)
add_benchmark(absent COMMAND no-such-program OPTIONAL)
add_benchmark_guard(ready COMMAND echo ready COUNT ready AT_LEAST 1)
add_subdirectory(sub)
