cmake_minimum_required(VERSION 3.22)
project(consumer NONE)
find_package(Benchgate REQUIRED)
enable_testing()
add_benchmark(größe COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/figures.json FORMAT custom-json
              TOLERANCE 2.5% MIN_DELTA 0.25ms)
