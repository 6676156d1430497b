cmake_minimum_required(VERSION 3.22)
project(renamed_rows NONE)
find_package(Benchgate REQUIRED)
enable_testing()

add_benchmark(go COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/go.txt FORMAT go)
add_benchmark(tool COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/tool.json FORMAT hyperfine)
