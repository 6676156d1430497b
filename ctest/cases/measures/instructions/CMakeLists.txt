cmake_minimum_required(VERSION 3.22)
project(instructions CXX)
find_package(Benchgate REQUIRED)
enable_testing()

add_executable(loop loop.cpp)
target_compile_definitions(loop PRIVATE STEPS=100000)
add_benchmark(slope COMMAND loop {reps} MEASURE instructions)
add_benchmark(child COMMAND sh -c "./loop 100; true" MEASURE instructions)
