# Compile times on the real compiler: a precompiled header and its users, against one monolithic
# build of the same code. The figures are the compiler's own phases.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(whole total_ms)
  set(phases parsing_ms opt_and_generate_ms ${whole})
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(whole clang_front_end_ms)
  set(phases pass_execution_ms ${whole})
else()
  return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(compile ${CMAKE_CXX_COMPILER} -std=c++11 -O2 -ftime-report)

# GCC counts in steps of 10 ms.
add_benchmark_suite(compile METRICS ${phases} TRIALS 3 MIN_DELTA 100ms RETRIES 2)

add_benchmark(precompiled/header SUITE compile FORMAT phases
  COMMAND ${compile} -x c++-header ${here}/common.h -o precompiled.h.gch)

# Only the precompiled form of precompiled.h exists, so a compiler that can't use it fails.
add_benchmark(precompiled/{unit} SUITE compile MATRIX unit=words,routes
  COMMAND ${compile} -include precompiled.h -c ${here}/{unit}.cpp -o {unit}.o
  FORMAT phases DEPENDS precompiled/header)

add_benchmark(precompilation SUITE compile SUM "precompiled/*/${whole}")

add_benchmark(monolithic SUITE compile FORMAT phases
  COMMAND ${compile} -include ${here}/words.cpp -c ${here}/routes.cpp -o monolithic.o)
