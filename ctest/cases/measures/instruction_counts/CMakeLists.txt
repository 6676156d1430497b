cmake_minimum_required(VERSION 3.22)
project(counts CXX)
set(CMAKE_CXX_STANDARD 17)
add_executable(starts starts.cpp)
