# The runner has CMake read this while it configures the reference. Once the reference has declared
# its own targets, a script of the runner's calls these functions to add the candidate's.

include_guard(GLOBAL)

# Makes a target that is built only on request. This function stands before cmake_policy(PUSH), so
# that the target gets the reference's policies.
function(_benchgate_add_target target type)
  string(COMPARE EQUAL "${type}" "EXECUTABLE" is_program)
  if(is_program)
    add_executable(${target} EXCLUDE_FROM_ALL ${ARGN})
  else()
    add_library(${target} ${type} EXCLUDE_FROM_ALL ${ARGN})
  endif()
endfunction()

cmake_policy(PUSH)
cmake_policy(VERSION 3.22...4.1)

# Adds to `libraries` the reference's own libraries of this type, in `folder` and below.
function(_benchgate_list_libraries folder type)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(its_type ${target} TYPE)
    get_property(grafted TARGET ${target} PROPERTY _benchgate_grafted)
    if(its_type STREQUAL type AND NOT grafted)
      list(APPEND libraries ${target})
    endif()
  endforeach()
  get_property(below DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(each IN LISTS below)
    _benchgate_list_libraries("${each}" ${type})
  endforeach()
  set(libraries ${libraries} PARENT_SCOPE)
endfunction()

# If the reference compiles any of the `sources` into libraries of other names, `name` links those.
# A library that the candidate renamed thus keeps the reference's flags.
function(_benchgate_find_renamed name type sources)
  set(libraries "")
  set(types ${type} STATIC_LIBRARY SHARED_LIBRARY)
  foreach(each IN LISTS types)
    _benchgate_list_libraries("${CMAKE_SOURCE_DIR}" ${each})
  endforeach()
  foreach(library IN LISTS libraries)
    get_target_property(folder ${library} SOURCE_DIR)
    get_target_property(its_sources ${library} SOURCES)
    list(FILTER its_sources EXCLUDE REGEX "[.](h|hh|hpp|hxx)$")
    foreach(source IN LISTS its_sources)
      get_filename_component(source "${source}" REALPATH BASE_DIR "${folder}")
      if(source IN_LIST sources)
        list(REMOVE_ITEM sources "${source}")
        if(NOT TARGET ${name})
          add_library(${name} INTERFACE)
        endif()
        target_link_libraries(${name} INTERFACE ${library})
      endif()
    endforeach()
  endforeach()
endfunction()

# Declares a target that is compiled from the `sources`, and built only on request. Its include
# directories under the reference's TREE are moved to the VIEW. Its FOLDER is GROUP, by which the
# File API shows it.
function(_benchgate_graft target type sources)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "TREE;VIEW;GROUP" "")
  if(type STREQUAL "INTERFACE")
    add_library(${target} INTERFACE)
  else()
    _benchgate_add_target(${target} ${type} ${sources})
    get_property(folders TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
    string(REPLACE "${arg_TREE}" "${arg_VIEW}" folders "${folders}")
    set_property(TARGET ${target} PROPERTY INCLUDE_DIRECTORIES "${folders}")
    # The candidate's code need not pass the warnings that the reference takes for errors.
    target_compile_options(${target} PRIVATE -w)
    # __FILE__ must be as long as it is in the candidate.
    target_compile_options(${target} PRIVATE "-fmacro-prefix-map=${arg_VIEW}=${arg_TREE}")
    # The program runs as a copy, at the place that the candidate's has, so its search path must not
    # be relative to where it is built.
    set_target_properties(${target} PROPERTIES FOLDER ${arg_GROUP} BUILD_RPATH_USE_ORIGIN OFF)
    foreach(kind IN ITEMS RUNTIME LIBRARY ARCHIVE)
      set_property(TARGET ${target} PROPERTY ${kind}_OUTPUT_DIRECTORY
                                             "${CMAKE_BINARY_DIR}/benchgate/grafted/${target}")
    endforeach()
  endif()
  set_property(TARGET ${target} PROPERTY _benchgate_grafted 1)
endfunction()

# Gives the target a definition of the candidate's top directory, unless the reference has its own.
function(_benchgate_define_unless_set target definition)
  string(REGEX MATCH "^[A-Za-z0-9_]*" macro "${definition}")
  get_property(own DIRECTORY PROPERTY COMPILE_DEFINITIONS)
  if(NOT ";${own};" MATCHES ";${macro}[=;]")
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_DEFINITIONS "${definition}")
  endif()
endfunction()

# Languages are enabled here, because a deferred call can't do it. The candidate's benchmark may be
# the project's first C++.
include("${CMAKE_BINARY_DIR}/benchgate/languages.cmake" OPTIONAL)
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL include
               "${CMAKE_BINARY_DIR}/benchgate/grafts.cmake" OPTIONAL)
cmake_policy(POP)
