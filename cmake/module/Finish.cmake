# What can only be done once every benchmark and target is known. It runs in the top directory.

# Deferred to the end of configuration by the first declaration.
function(_benchgate_finish)
  string(ASCII 30 10 end)
  _benchgate_check_steps()
  _benchgate_check_testing_enabled()
  _benchgate_note_user_options()
  _benchgate_write_project()
  _benchgate_add_run_tests()
  _benchgate_add_targets()
endfunction()

# Each DEPENDS must name a benchmark of its suite, or a target to build first.
function(_benchgate_check_steps)
  get_property(steps GLOBAL PROPERTY _benchgate_steps)
  list(REMOVE_DUPLICATES steps)
  foreach(step IN LISTS steps)
    get_property(kind GLOBAL PROPERTY _benchgate_kind_${step})
    get_property(name GLOBAL PROPERTY _benchgate_step_name_${step})
    get_property(user GLOBAL PROPERTY _benchgate_step_user_${step})
    if("${kind}" STREQUAL "sum")
      message(SEND_ERROR "Benchgate: ${user}: DEPENDS on the SUM '${name}' makes a cycle, "
                         "because a sum comes after all the steps of its suite.")
    elseif(NOT kind AND TARGET "${name}")
      set_property(GLOBAL APPEND PROPERTY _benchgate_needed "${name}")
    elseif(NOT kind)
      message(SEND_ERROR "Benchgate: ${user}: DEPENDS '${name}' is neither a benchmark of the "
                         "same suite nor a target.")
    endif()
  endforeach()
endfunction()

# The cache doesn't tell a -D from a default, and a reference build needs to know.
function(_benchgate_note_user_options)
  if(NOT EXISTS /proc/self/cmdline)
    return()
  endif()
  file(STRINGS /proc/self/cmdline words)
  string(REGEX MATCHALL ";-D;?[-A-Za-z0-9_.+]+" names "${words}")
  string(REGEX REPLACE "(^|;)-D" ";" names "${names}")
  set(names ${_BENCHGATE_USER_OPTIONS} ${names})
  list(REMOVE_DUPLICATES names)
  set(_BENCHGATE_USER_OPTIONS "${names}" CACHE INTERNAL "The options that were set with -D")
endfunction()

# Writes the spec of the whole project, and the list of each suite's benchmarks.
function(_benchgate_write_project)
  get_property(specs GLOBAL PROPERTY _benchgate_specs)
  get_property(suites GLOBAL PROPERTY _benchgate_suites)
  set(text "version=1${end}kind=project${end}source_dir=${CMAKE_SOURCE_DIR}${end}\
binary_dir=${CMAKE_BINARY_DIR}${end}config=$<CONFIG>${end}cmake=${CMAKE_COMMAND}${end}\
ctest=${CMAKE_CTEST_COMMAND}${end}")
  foreach(suite IN LISTS suites)
    get_property(guards GLOBAL PROPERTY _benchgate_guards_${suite})
    get_property(weights GLOBAL PROPERTY _benchgate_weights_${suite})
    get_property(index GLOBAL PROPERTY _benchgate_index_${suite})
    get_property(parts GLOBAL PROPERTY _benchgate_parts_${suite})
    math(EXPR weight "0${weights}")
    string(APPEND text "suite=${suite}${end}weight=${weight}${end}${guards}")
    file(GENERATE OUTPUT "${specs}/${suite}.index" CONTENT "version=1${end}${index}")
    set_property(TARGET Benchgate::order PROPERTY PARTS_${suite} "${parts}")
  endforeach()
  file(GENERATE OUTPUT "${specs}/project" CONTENT "${text}")
endfunction()

# Declares bench.reference and bench.report.
function(_benchgate_add_run_tests)
  get_property(specs GLOBAL PROPERTY _benchgate_specs)
  get_property(runner GLOBAL PROPERTY BENCHGATE_RUNNER)
  foreach(variable IN ITEMS given_LABELS sections suite_sections)
    set(${variable} "")
  endforeach()
  _benchgate_add_test(bench.reference project benchgate.report --step=reference)
  set_tests_properties(bench.reference PROPERTIES FIXTURES_SETUP benchgate.reference TIMEOUT 604800)
  _benchgate_add_test(bench.report project "" --step=report)
  set_tests_properties(bench.report PROPERTIES FIXTURES_CLEANUP benchgate.report)

  file(GENERATE OUTPUT "${specs}/report.cmake" CONTENT
       "add_test(bench.report [==[${runner}]==] run [==[${specs}/project]==] --step=report)
set_tests_properties(bench.report PROPERTIES LABELS bench FIXTURES_CLEANUP benchgate.report)\n")
  set(top "${CMAKE_BINARY_DIR}/benchgate/top.cmake")
  file(WRITE "${top}" "set(_benchgate_has_report TRUE)\n")
  get_property(scripts DIRECTORY PROPERTY TEST_INCLUDE_FILES)
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${top}" ${scripts})
endfunction()

# CTest only finds a directory's tests if testing is enabled there and in each one above it.
function(_benchgate_check_testing_enabled)
  get_property(directories GLOBAL PROPERTY _benchgate_directories)
  foreach(directory IN LISTS directories)
    set(above "${directory}")
    set(enabled TRUE)
    while(enabled AND NOT above STREQUAL "")
      get_directory_property(enabled DIRECTORY "${above}" DEFINITION CMAKE_TESTING_ENABLED)
      get_directory_property(above DIRECTORY "${above}" PARENT_DIRECTORY)
    endwhile()
    if(NOT enabled)
      message(WARNING "Benchgate: CTest won't see the benchmarks of ${directory}. Call "
                      "enable_testing() in the top CMakeLists.txt, before any add_subdirectory().")
    endif()
  endforeach()
endfunction()

# Makes benchgate-programs, which is all that a reference builds, and the three bench targets.
function(_benchgate_add_targets)
  get_property(needed GLOBAL PROPERTY _benchgate_needed)
  get_property(mentions GLOBAL PROPERTY _benchgate_mentions)
  list(REMOVE_DUPLICATES mentions)
  foreach(word IN LISTS mentions)
    if(TARGET "${word}")
      get_target_property(type "${word}" TYPE)
      if(NOT type STREQUAL "UTILITY")
        list(APPEND needed "${word}")
      endif()
    endif()
  endforeach()
  add_custom_target(benchgate-programs COMMENT "")
  set_target_properties(benchgate-programs PROPERTIES FOLDER Benchgate)
  if(NOT "${needed}" STREQUAL "")
    add_dependencies(benchgate-programs ${needed})
  endif()

  get_property(specs GLOBAL PROPERTY _benchgate_specs)
  get_property(runner GLOBAL PROPERTY BENCHGATE_RUNNER)
  get_property(runner_target GLOBAL PROPERTY BENCHGATE_RUNNER_TARGET)
  get_property(discoveries GLOBAL PROPERTY _benchgate_discoveries)
  set(targets bench bench-save bench-check)
  set(modes run save check)
  foreach(target mode IN ZIP_LISTS targets modes)
    if(TARGET ${target})
      message(STATUS "Benchgate: the project has a target ${target}; ours is benchgate_${target}")
      set(target benchgate_${target})
    endif()
    add_custom_target(
      ${target}
      COMMAND "${CMAKE_COMMAND}" -E env BENCHGATE_MODE=${mode} "${runner}" run "${specs}/project"
              --step=drive
      COMMENT "Running the benchmarks in ${mode} mode"
      USES_TERMINAL VERBATIM)
    add_dependencies(${target} benchgate-programs ${runner_target} ${discoveries})
    set_target_properties(${target} PROPERTIES FOLDER Benchgate)
  endforeach()
endfunction()
