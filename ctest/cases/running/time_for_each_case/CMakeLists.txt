cmake_minimum_required(VERSION 3.22)
project(time_for_each_case CXX)
find_package(Benchgate REQUIRED)
find_package(benchmark REQUIRED)
enable_testing()

add_executable(micro micro.cpp)
target_link_libraries(micro PRIVATE benchmark::benchmark)

add_benchmark(micro COMMAND micro FORMAT google-benchmark MAX_TIME 3s TOLERANCE 400% LAYOUTS off
  METRIC visits EXACT)
