cmake_minimum_required(VERSION 3.22)
project(old_reports NONE)
enable_testing()
find_package(Benchgate REQUIRED)

add_benchmark(lines COMMAND echo one COUNT "one")
