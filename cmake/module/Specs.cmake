# Writes the files that the runner reads, and declares the tests that run them.
#
# A spec is KEYWORD=value records, each ended by the byte 0x1E and a newline, so that no value
# needs escaping. Keys in lower case come from the module and not from the user.

# Prepares the project at its first declaration, and each directory at its own first one.
function(_benchgate_begin)
  get_property(begun DIRECTORY PROPERTY _benchgate_begun SET)
  if(begun)
    return()
  endif()
  set_property(DIRECTORY PROPERTY _benchgate_begun TRUE)
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
                                         "${CMAKE_BINARY_DIR}/benchgate/begin.cmake")
  set_property(GLOBAL APPEND PROPERTY _benchgate_directories "${CMAKE_CURRENT_SOURCE_DIR}")
  get_property(begun GLOBAL PROPERTY _benchgate_specs SET)
  if(begun)
    return()
  endif()
  get_property(several GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(at_build_time "${CMAKE_BINARY_DIR}/benchgate/specs")
  set(at_test_time "\${CMAKE_CURRENT_LIST_DIR}/specs")
  if(several)
    string(APPEND at_build_time "-$<LOWER_CASE:$<CONFIG>>")
    string(APPEND at_test_time "-\${_benchgate_config}")
  endif()
  set_property(GLOBAL PROPERTY _benchgate_specs "${at_build_time}")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/begin.cmake.in"
                 "${CMAKE_BINARY_DIR}/benchgate/begin.cmake" @ONLY)
  # Holds lists that tests in any directory read, and that are only complete at the end.
  add_library(Benchgate::order INTERFACE IMPORTED GLOBAL)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _benchgate_finish)
endfunction()

# Writes the spec `id` from `records`, with the files of those `programs` that prove to be targets.
function(_benchgate_write_spec id kind)
  set(text "version=1${end}kind=${kind}${end}name=${name}${end}suite=${suite}${end}\
source_dir=${CMAKE_CURRENT_SOURCE_DIR}${end}binary_dir=${CMAKE_CURRENT_BINARY_DIR}${end}\
list_file=${CMAKE_CURRENT_LIST_FILE}${end}")
  list(REMOVE_DUPLICATES programs)
  foreach(program IN LISTS programs)
    if(program MATCHES "[{}]")
      continue()
    endif()
    # The target may be declared later, so only a generator expression can tell.
    set(property "$<TARGET_PROPERTY:${program}")
    string(APPEND text "$<$<TARGET_EXISTS:${program}>:$<$<IN_LIST:${property},TYPE>,\
EXECUTABLE;SHARED_LIBRARY;MODULE_LIBRARY;UNKNOWN_LIBRARY>:target=${program}${end}\
target_file=$<TARGET_FILE:${program}>${end}target_launcher=${property},TEST_LAUNCHER>;\
$<$<BOOL:${CMAKE_CROSSCOMPILING}>:${property},CROSSCOMPILING_EMULATOR>>${end}>\
$<$<STREQUAL:${property},TYPE>,STATIC_LIBRARY>:archive=${program}${end}\
archive_file=$<TARGET_FILE:${program}>${end}>>")
  endforeach()
  if(records MATCHES "[$]<TARGET_")
    string(REGEX MATCHALL "<TARGET_[A-Z_]*FILE[A-Z_]*:[-A-Za-z0-9_.+:]+" named "${records}")
    list(TRANSFORM named REPLACE "^<[A-Z_]+:" "")
    list(APPEND mentions ${named})
  endif()
  set_property(GLOBAL APPEND PROPERTY _benchgate_mentions ${programs} ${mentions})
  get_property(specs GLOBAL PROPERTY _benchgate_specs)
  file(GENERATE OUTPUT "${specs}/${id}" CONTENT "${text}${records}")
endfunction()

# Reserves a test's name.
function(_benchgate_claim test)
  get_property(earlier GLOBAL PROPERTY "_benchgate_test_${test}")
  if(NOT "${earlier}" STREQUAL "")
    _benchgate_fail("the test ${test} is declared already, by ${earlier}.")
  endif()
  set_property(GLOBAL PROPERTY "_benchgate_test_${test}"
                               "${called}(${name}) in ${CMAKE_CURRENT_LIST_FILE}")
endfunction()

# Declares the test that runs the spec `id` after the fixtures `required`, with `given_LABELS`.
# ARGN goes to add_test.
function(_benchgate_add_test test id required)
  get_property(specs GLOBAL PROPERTY _benchgate_specs)
  get_property(runner GLOBAL PROPERTY BENCHGATE_RUNNER)
  add_test(NAME "${test}" COMMAND "${runner}" run "${specs}/${id}" ${ARGN})
  # SKIPPED must start the output, so that no program's text can turn a failure into a skip. The
  # TIMEOUT is a week, because the runner keeps its own limits and CTest's must not come first.
  set_tests_properties(
    "${test}" PROPERTIES LABELS "bench;${given_LABELS}" RUN_SERIAL TRUE TIMEOUT 604800
    FIXTURES_REQUIRED "${required}" SKIP_REGULAR_EXPRESSION "^(progress: [^\n]*\n)*SKIPPED")
endfunction()
