# The runner has CMake read this while it configures a slot, after each project().

# The runner sets this variable where ccache is installed. A launcher of the user's stays in force.
if(DEFINED ENV{_BENCHGATE_SLOT})
  # compile.sh is copied to make it executable, since not every way of installing keeps a file's
  # mode.
  file(COPY "${CMAKE_CURRENT_LIST_DIR}/compile.sh" DESTINATION "$ENV{_BENCHGATE_SLOT}/.benchgate"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  foreach(_benchgate_language IN ITEMS C CXX)
    set(_benchgate_compiler CMAKE_${_benchgate_language}_COMPILER)
    if("${${_benchgate_compiler}_LAUNCHER}" STREQUAL ""
       AND "${${_benchgate_compiler}_ID}" MATCHES "^(GNU|Clang|AppleClang)$"
       AND "${${_benchgate_compiler}_VERSION}" VERSION_GREATER_EQUAL 10)
      set(CMAKE_${_benchgate_language}_COMPILER_LAUNCHER
          "$ENV{_BENCHGATE_SLOT}/.benchgate/compile.sh")
    endif()
  endforeach()
endif()

include_guard(GLOBAL)

# export(PACKAGE) must not enter a slot in the user's package registry. One of these two variables
# decides that, by the project's policies, and the project may set either.
macro(_benchgate_keep_out_of_registry)
  set(CMAKE_EXPORT_PACKAGE_REGISTRY OFF)
  set(CMAKE_EXPORT_NO_PACKAGE_REGISTRY ON)
endmacro()
variable_watch(CMAKE_EXPORT_PACKAGE_REGISTRY _benchgate_keep_out_of_registry)
variable_watch(CMAKE_EXPORT_NO_PACKAGE_REGISTRY _benchgate_keep_out_of_registry)
