cmake_minimum_required(VERSION 3.22)
project(consumer NONE)
find_package(Benchgate REQUIRED)
enable_testing()

add_benchmark(tool COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/figures.json FORMAT custom-json
              TOLERANCE 5% TOLERANCE 30% FOR "tool/loose/*" REPORT_ONLY "tool/shown/*")
