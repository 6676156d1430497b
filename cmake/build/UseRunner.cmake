# Shared by every way in: the installed package, a subproject and Benchgate's own bench/.

get_property(_benchgate_has_told GLOBAL PROPERTY _benchgate_is_off SET)
if(CMAKE_HOST_WIN32 AND NOT _benchgate_has_told)
  message(STATUS "Benchgate: it doesn't run on Windows, so there are no benchmarks")
  set(BENCHGATE_ENABLE OFF CACHE BOOL "Declare Benchgate's benchmarks as tests" FORCE)
  set_property(GLOBAL PROPERTY _benchgate_is_off TRUE)
endif()
unset(_benchgate_has_told)

# Tells the module which runner to call and which target, if any, builds it. The user's
# BENCHGATE_EXECUTABLE wins over both.
function(_benchgate_use_runner runner target)
  if(BENCHGATE_EXECUTABLE)
    # Giving it a type makes a relative path from the command line absolute.
    set(BENCHGATE_EXECUTABLE "${BENCHGATE_EXECUTABLE}" CACHE FILEPATH "A Benchgate runner to use")
    set(runner "${BENCHGATE_EXECUTABLE}")
    set(target "")
  endif()
  if(NOT target
     AND (BENCHGATE_ENABLE OR NOT DEFINED BENCHGATE_ENABLE)
     AND (NOT EXISTS "${runner}" OR IS_DIRECTORY "${runner}"))
    message(FATAL_ERROR "Benchgate: there is no runner at ${runner}. Set BENCHGATE_EXECUTABLE to "
                        "the benchgate program, or install Benchgate again.")
  endif()
  set_property(GLOBAL PROPERTY BENCHGATE_RUNNER "${runner}")
  set_property(GLOBAL PROPERTY BENCHGATE_RUNNER_TARGET "${target}")
endfunction()
