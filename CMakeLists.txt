cmake_minimum_required(VERSION 3.22...4.1)
project(
  Benchgate
  VERSION 0.1.0
  DESCRIPTION "A performance-regression gate for CMake and CTest"
  LANGUAGES CXX)

option(BENCHGATE_BUILD_TESTS "Build Benchgate's own tests" OFF)
option(BENCHGATE_BUILD_BENCHMARKS "Build the suites in bench/" OFF)
option(BENCHGATE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${BENCHGATE_WERROR}>:-Werror>)

include(cmake/build/Dependencies.cmake)
add_subdirectory(src)

enable_testing()
if(BENCHGATE_BUILD_TESTS)
  add_subdirectory(ctest)
endif()
install(TARGETS benchgate)
