# A subproject declares no project() of its own: that would add cache entries, and give its version
# to a parent that has none. Nor does it set policies, which the parent's benchmarks would get.
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include(cmake/build/Subproject.cmake)
  return()
endif()

cmake_minimum_required(VERSION 3.22...4.1)
project(
  Benchgate
  VERSION 0.1.0
  DESCRIPTION "A performance-regression gate for CMake and CTest"
  LANGUAGES NONE)
include(cmake/build/UseRunner.cmake)
if(DEFINED BENCHGATE_ENABLE AND NOT BENCHGATE_ENABLE)
  include(cmake/build/Install.cmake)
  return()
endif()
enable_language(CXX)

set(back_end posix)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(back_end linux)
endif()
set(BENCHGATE_OS ${back_end} CACHE STRING "The back end of src/os/: linux or posix")
if(NOT BENCHGATE_OS MATCHES "^(linux|posix)$")
  message(FATAL_ERROR "BENCHGATE_OS is '${BENCHGATE_OS}', and must be linux or posix.")
endif()

option(BENCHGATE_BUILD_TESTS "Build Benchgate's own tests" OFF)
option(BENCHGATE_BUILD_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)
option(BENCHGATE_BUILD_BENCHMARKS "Build the suites in bench/" OFF)
option(BENCHGATE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Before the warnings, which are not meant for libraries that are built from source.
include(cmake/build/Dependencies.cmake)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${BENCHGATE_WERROR}>:-Werror>)
# When it optimises, GCC 12 sees both of these in correct uses of std::string.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized;-Wno-restrict>")
add_subdirectory(src)
include(cmake/build/Install.cmake)

enable_testing()
if(BENCHGATE_BUILD_TESTS)
  add_subdirectory(ctest)
endif()
if(BENCHGATE_BUILD_FUZZERS)
  add_subdirectory(ctest/fuzz)
endif()
if(BENCHGATE_BUILD_BENCHMARKS)
  _benchgate_use_runner($<TARGET_FILE:benchgate> benchgate)
  include(cmake/Benchgate.cmake)
  add_subdirectory(bench)
endif()
