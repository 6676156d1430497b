cmake_minimum_required(VERSION 3.22)
project(pairing CXX)
find_package(Benchgate REQUIRED)
enable_testing()

find_package(Threads REQUIRED)
add_executable(work work.cpp)
target_link_libraries(work PRIVATE Threads::Threads)
