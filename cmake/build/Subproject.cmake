# Benchgate under add_subdirectory() or FetchContent. The runner is a separate build for the host,
# so the parent's toolchain, flags, build type and libraries never reach it, nor its own the parent.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22...4.1)
include("${CMAKE_CURRENT_LIST_DIR}/UseRunner.cmake")

# Declares the target benchgate_runner, which builds the runner under `folder`.
function(_benchgate_add_runner_build folder)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REPLACE "Ninja Multi-Config" Ninja generator "${CMAKE_GENERATOR}")
  set(compiler "")
  if(NOT CMAKE_CROSSCOMPILING AND CMAKE_CXX_COMPILER_LOADED)
    string(STRIP "${CMAKE_CXX_COMPILER} ${CMAKE_CXX_COMPILER_ARG1}" compiler)
  endif()
  # Rewritten only when its text changes, which then starts the runner's build afresh.
  configure_file(cmake/build/BuildRunner.cmake.in BuildRunner.cmake @ONLY)

  string(REGEX REPLACE "[][*?]" "[\\0]" literal_source "${source}")
  file(GLOB_RECURSE inputs RELATIVE "${source}" "${literal_source}/src/*"
       "${literal_source}/cmake/build/*")
  add_custom_command(
    OUTPUT "${folder}/bin/benchgate"
    COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_BINARY_DIR}/BuildRunner.cmake"
    DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/BuildRunner.cmake" ${inputs}
    COMMENT "Building the Benchgate runner"
    VERBATIM)
  add_custom_target(benchgate_runner ALL DEPENDS "${folder}/bin/benchgate"
                    COMMENT "The Benchgate runner is up to date")
endfunction()

if(BENCHGATE_EXECUTABLE OR (DEFINED BENCHGATE_ENABLE AND NOT BENCHGATE_ENABLE))
  _benchgate_use_runner("" "")
elseif(NOT TARGET benchgate_runner)
  _benchgate_add_runner_build("${CMAKE_CURRENT_BINARY_DIR}/runner")
  _benchgate_use_runner("${CMAKE_CURRENT_BINARY_DIR}/runner/bin/benchgate" benchgate_runner)
endif()
cmake_policy(POP)
include("${CMAKE_CURRENT_LIST_DIR}/../Benchgate.cmake")
