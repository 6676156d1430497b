# One libFuzzer program and one test for each *_fuzzer.cpp. The preset `fuzz` sets the sanitizers.
set(BENCHGATE_FUZZ_SECONDS 120 CACHE STRING "How long each fuzzer's test runs")

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  string(REGEX REPLACE "_fuzzer$" "" name ${target})
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE benchgate_core)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)

  # What a run finds goes to the first folder; seeds/<name>/ is only read.
  set(corpus "${CMAKE_CURRENT_BINARY_DIR}/corpus/${name}")
  file(MAKE_DIRECTORY "${corpus}")
  if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
    list(APPEND corpus "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
  endif()
  add_test(NAME fuzz.${name} COMMAND ${target} -max_total_time=${BENCHGATE_FUZZ_SECONDS}
                                     -timeout=20 -print_funcs=0 -artifact_prefix=${name}-
                                     ${corpus})
  set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz)
endforeach()
