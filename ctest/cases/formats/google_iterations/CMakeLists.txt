cmake_minimum_required(VERSION 3.22)
project(google_iterations CXX)
find_package(Benchgate REQUIRED)
find_package(benchmark REQUIRED)
enable_testing()

add_executable(micro micro.cpp)
target_link_libraries(micro PRIVATE benchmark::benchmark)

add_benchmark(micro COMMAND micro FORMAT google-benchmark TOLERANCE 50% LAYOUTS off TRIALS 2
  MIN_TIME 15ms METRIC summed LOWER_IS_BETTER METRIC exact_sum EXACT METRIC mean EXACT)
