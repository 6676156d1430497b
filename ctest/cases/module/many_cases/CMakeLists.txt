cmake_minimum_required(VERSION 3.22)
project(many_cases NONE)
find_package(Benchgate REQUIRED)
enable_testing()

add_benchmark(micro COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/harness.sh FORMAT google-benchmark
              DISCOVER TRIALS 1)
