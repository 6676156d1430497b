include(GoogleTest)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# One program for each folder of unit/, which mirrors src/.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
if(NOT BENCHGATE_HAS_REPLAY)
  list(REMOVE_ITEM folders replay)
endif()
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*_test.cpp
       unit/${folder}/${BENCHGATE_OS}/*_test.cpp)
  if(sources)
    add_executable(unit_${folder} ${sources})
    target_include_directories(unit_${folder} PRIVATE unit)
    target_link_libraries(unit_${folder} PRIVATE benchgate_core GTest::gmock_main rapidcheck)
    # Optimising the tests' own code would double the build and check nothing more.
    target_compile_options(unit_${folder} PRIVATE -O0)
    set_target_properties(unit_${folder} PROPERTIES UNITY_BUILD ${BENCHGATE_UNITY}
                                                    UNITY_BUILD_BATCH_SIZE 0)
    gtest_discover_tests(
      unit_${folder} TEST_PREFIX unit.${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
      PROPERTIES LABELS unit ENVIRONMENT RC_PARAMS=seed=1)
  endif()
endforeach()

# A case is a folder cases/<topic>/<name> with a case.py. It takes Benchgate as a package.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME case.install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix
                                   ${prefix} --config $<CONFIG>)
set_tests_properties(case.install PROPERTIES FIXTURES_SETUP installed LABELS case)

set(variables PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR} CASE_PREFIX=${prefix}
              CASE_BUILD=${PROJECT_BINARY_DIR} CASE_OS=${BENCHGATE_OS})
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*/*/case.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script PARENT_PATH folder)
  cmake_path(GET folder PARENT_PATH topic)
  string(REPLACE / . name case.${folder})
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B
                                ${CMAKE_CURRENT_SOURCE_DIR}/cases/${script})
  set_tests_properties(
    ${name}
    PROPERTIES FIXTURES_REQUIRED installed LABELS "case;${topic}" TIMEOUT 2400 SKIP_RETURN_CODE 77
               ENVIRONMENT "${variables}")
endforeach()
