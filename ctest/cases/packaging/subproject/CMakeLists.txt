cmake_minimum_required(VERSION 3.22)
project(parent CXX)
enable_testing()

# Each of these would spoil a runner that was built as part of this project.
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-fno-exceptions -fsanitize=undefined)
add_link_options(-fsanitize=undefined)
add_library(fmt INTERFACE)
add_library(fmt::fmt ALIAS fmt)

if(CHECKOUT)
  add_subdirectory(${CHECKOUT} third-party/benchgate)
  add_benchmark(steps SOURCES steps.cpp LINK_LIBRARIES fmt::fmt
                INPUT_FILE work.txt COUNT step)
endif()
