# The runner has CMake read this while it configures a slot, after each project().

include_guard(GLOBAL)

# export(PACKAGE) must not enter a slot in the user's package registry. One of these two variables
# decides that, by the project's policies, and the project may set either.
macro(_benchgate_keep_out_of_registry)
  set(CMAKE_EXPORT_PACKAGE_REGISTRY OFF)
  set(CMAKE_EXPORT_NO_PACKAGE_REGISTRY ON)
endmacro()
variable_watch(CMAKE_EXPORT_PACKAGE_REGISTRY _benchgate_keep_out_of_registry)
variable_watch(CMAKE_EXPORT_NO_PACKAGE_REGISTRY _benchgate_keep_out_of_registry)
