cmake_minimum_required(VERSION 3.22)
project(yardstick NONE)
find_package(Benchgate REQUIRED)
enable_testing()

add_benchmark(work COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/time.txt PARSE "(?<time_ms>[0-9]+)"
              TRIALS 1)
add_benchmark(lines COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/time.txt COUNT .)
