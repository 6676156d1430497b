cmake_minimum_required(VERSION 3.22)
project(consumer NONE)
find_package(Benchgate REQUIRED)
enable_testing()

foreach(name IN ITEMS one two)
  add_benchmark(${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/step.sh ${name} COUNT step)
endforeach()
