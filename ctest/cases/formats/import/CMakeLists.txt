cmake_minimum_required(VERSION 3.22)
project(import CXX)

find_package(benchmark REQUIRED)
add_executable(google google.cpp)
target_link_libraries(google PRIVATE benchmark::benchmark_main)

find_package(Catch2 REQUIRED)
add_executable(catch catch.cpp)
if(Catch2_VERSION VERSION_LESS 3)
  target_link_libraries(catch PRIVATE Catch2::Catch2)
else()
  target_link_libraries(catch PRIVATE Catch2::Catch2WithMain)
endif()
