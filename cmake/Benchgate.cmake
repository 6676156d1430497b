#[=======================================================================[.rst:
Benchgate
---------

Declares benchmarks as CTest tests that fail on a slowdown.
docs/lookup/cmake.md describes every keyword.

.. command:: add_benchmark

  One benchmark, run as the test ``bench.<suite>.<name>``::

    add_benchmark(sort SOURCES sort.cpp LINK_LIBRARIES mylib)
    add_benchmark(parse COMMAND mytool big.json TOLERANCE 5%)
    add_benchmark(micro COMMAND micro_bench FORMAT google-benchmark DISCOVER)
    add_benchmark(collatz SUITE vm
      METRIC plain_ms COMMAND luajit -joff kernels.lua collatz {reps}
      METRIC checks   COMMAND luajit -jdump=i kernels.lua collatz 1 COUNT " ABC ")

.. command:: add_benchmark_suite

  Benchmarks that share defaults, guards, set-up and one baseline file::

    add_benchmark_suite(vm TOLERANCE 5% REQUIRE_ROWS "jit:*")

.. command:: add_benchmark_guard

  A condition without which the suite's figures would be meaningless::

    add_benchmark_guard(regions SUITE vm COMMAND luajit -jv kernels.lua COUNT "^.TRACE" AT_LEAST 1)
    add_benchmark_guard(speedup SUITE vm FASTER collatz/o3_ms THAN collatz/plain_ms BY 2)
    add_benchmark_guard(budget FIGURE parse/time_ms AT_MOST 50ms)

Each also exists with the prefix ``benchgate_``. A project's own command of a short name is left
alone. The targets ``bench``, ``bench-save`` and ``bench-check`` are made at the end of
configuration. With ``BENCHGATE_ENABLE`` off, no test is declared.
#]=======================================================================]

# A target keeps the policies under which it is made, and a function those under which it is
# defined. So this one comes before Benchgate's own.
function(_benchgate_add_executable target)
  add_executable(${target} ${given_SOURCES})
  target_link_libraries(${target} PRIVATE ${given_LINK_LIBRARIES})
endfunction()

include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.22...4.1)

option(BENCHGATE_ENABLE "Declare Benchgate's benchmarks as tests" ON)

include(${CMAKE_CURRENT_LIST_DIR}/module/Keywords.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/module/Arguments.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/module/Specs.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/module/Suites.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/module/Guards.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/module/Benchmarks.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/module/Discovery.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/module/Finish.cmake)

# The header for libraries that replayed traces call.
if(NOT TARGET Benchgate::replay)
  add_library(Benchgate::replay INTERFACE IMPORTED GLOBAL)
  target_include_directories(Benchgate::replay INTERFACE "${CMAKE_CURRENT_LIST_DIR}/include")
endif()

# Defines one public command. Its arguments are handed on as the variables word_0, word_1 and so
# on, because any list would lose a `;`, a `[` or an empty string.
function(_benchgate_define command declare)
  set(body [[
    set(word_count ${ARGC})
    foreach(index RANGE ${ARGC})
      set(word_${index} "${ARGV${index}}")
    endforeach()]])
  foreach(name IN ITEMS benchgate_${command} ${command})
    if(NOT COMMAND ${name})
      cmake_language(EVAL CODE "function(${name})\n${body}\n${declare}()\nendfunction()")
    endif()
  endforeach()
endfunction()

_benchgate_define(add_benchmark _benchgate_declare_benchmark)
_benchgate_define(add_benchmark_suite _benchgate_declare_suite)
_benchgate_define(add_benchmark_guard _benchgate_declare_guard)

cmake_policy(POP)
