# DISCOVER: lists a program's cases at build time, and makes each one a test.

# Declares the build step, and the script that CTest reads, for the benchmark `id`.
function(_benchgate_discover)
  get_property(specs GLOBAL PROPERTY _benchgate_specs)
  get_property(runner GLOBAL PROPERTY BENCHGATE_RUNNER)
  get_property(runner_target GLOBAL PROPERTY BENCHGATE_RUNNER_TARGET)

  # This test never runs. It exists because CMake records the user's line for each test, and no
  # variable holds that line. The runner passes the line on to the discovered tests.
  _benchgate_add_test("${test}" ${id} "" CONFIGURATIONS BenchgateNever)

  set(inputs "")
  foreach(program IN LISTS programs)
    list(APPEND inputs "$<$<TARGET_EXISTS:${program}>:$<TARGET_FILE:${program}>>")
  endforeach()
  if(records MATCHES "${end}COMMAND=(/[^]\n;[]*)${end}" AND EXISTS "${CMAKE_MATCH_1}")
    list(APPEND inputs "${CMAKE_MATCH_1}")
  endif()
  string(REGEX REPLACE "[^-A-Za-z0-9_.+]" "_" title "${suite}-${name}")
  string(SUBSTRING "${title}" 0 60 title)
  string(SUBSTRING ${id} 0 6 suffix)
  add_custom_command(
    OUTPUT "${specs}/${id}.cases.cmake"
    COMMAND "${runner}" run "${specs}/${id}" --step=discover
    DEPENDS "${specs}/${id}" ${runner_target} ${inputs}
    COMMENT "Listing the cases of ${title}"
    VERBATIM)
  add_custom_target(benchgate-cases-${title}-${suffix} ALL DEPENDS "${specs}/${id}.cases.cmake"
                    COMMENT "")
  set_target_properties(benchgate-cases-${title}-${suffix} PROPERTIES FOLDER Benchgate)
  set_property(GLOBAL APPEND PROPERTY _benchgate_discoveries benchgate-cases-${title}-${suffix})

  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cases.cmake.in" script)
  string(CONFIGURE "${script}" script @ONLY)
  file(GENERATE OUTPUT "${specs}/${id}.cmake" CONTENT "${script}")
  set(loader "${CMAKE_BINARY_DIR}/benchgate/load-${id}.cmake")
  file(WRITE "${loader}" "include(\"\${_benchgate_specs}/${id}.cmake\" OPTIONAL)\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${loader}")
endfunction()
