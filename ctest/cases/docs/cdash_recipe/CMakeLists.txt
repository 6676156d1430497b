cmake_minimum_required(VERSION 3.22)
project(dashboard NONE)
find_package(Benchgate REQUIRED)
enable_testing()

add_benchmark(parse COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/time.txt
              PARSE "took (?<time_ms>[0-9]+)")
