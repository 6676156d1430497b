cmake_minimum_required(VERSION 3.22)
project(consumer CXX)
enable_testing()

include(FetchContent)
FetchContent_Declare(Benchgate GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(Benchgate)

add_benchmark(steps SOURCES steps.cpp INPUT_FILE work.txt COUNT step)
add_benchmark(timed COMMAND steps MIN_DELTA 1min TRIALS 1)
