cmake_minimum_required(VERSION 3.22)
project(concurrent_saves NONE)
enable_testing()
find_package(Benchgate REQUIRED)

add_benchmark(row{n} MATRIX n=0,1,2 COMMAND echo 1 PARSE "(?<t_ms>[0-9]+)")
add_benchmark(others COMMAND echo 1 PARSE "(?<t_ms>[0-9]+)" ROW "others/all")
