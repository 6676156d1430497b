cmake_minimum_required(VERSION 3.22)
project(main_job CXX)
find_package(Benchgate REQUIRED)
enable_testing()

# The limit is wide and the slowdown is twentyfold, so that no noise can change a verdict.
add_benchmark(nap SOURCES nap.cpp TOLERANCE 400% TRIALS 3)
