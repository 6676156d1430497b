cmake_minimum_required(VERSION 3.22)
project(own_names NONE)

# The project's own command of that name, as LLVM has one.
function(add_benchmark name)
  message(STATUS "the project's own command got ${name}")
endfunction()

find_package(Benchgate REQUIRED)
enable_testing()

benchgate_add_benchmark(ours COMMAND true)
add_benchmark(theirs)
add_custom_target(bench COMMAND ${CMAKE_COMMAND} -E echo "the project's own target" VERBATIM
                  COMMENT "Running the project's bench")
