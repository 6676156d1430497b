# `benchgate against` has CMake read this at the end of the top directory, and then the benchmarks
# that its command line gives.

if(NOT COMMAND benchgate_add_benchmark)
  include("${CMAKE_CURRENT_LIST_DIR}/../BenchgateConfig.cmake")
endif()
enable_testing()

cmake_policy(PUSH)
cmake_policy(VERSION 3.22...4.1)

# Sets `out` to the executable target that is called `word`, or whose file is. Without one, the
# word stands for itself.
function(_benchgate_find_program out word)
  set(found "${word}")
  set(folders "${CMAKE_SOURCE_DIR}")
  while(NOT folders STREQUAL "")
    list(POP_FRONT folders folder)
    get_property(below DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
    list(APPEND folders ${below})
    get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(type ${target} TYPE)
      if(NOT type STREQUAL "EXECUTABLE")
        continue()
      endif()
      get_target_property(file ${target} OUTPUT_NAME)
      if(target STREQUAL word)
        set(${out} ${target} PARENT_SCOPE)
        return()
      elseif(file STREQUAL word)
        set(found ${target})
      endif()
    endforeach()
  endwhile()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
