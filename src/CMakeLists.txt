# Every consumer builds the runner. A few large units read and instantiate the libraries' templates
# far fewer times than many small ones, and -O3 would only add to the build.
option(BENCHGATE_UNITY "Compile the source as a few large translation units" ON)
add_compile_options($<$<CONFIG:Release>:-O2>)

include("${PROJECT_SOURCE_DIR}/cmake/build/EmbedPage.cmake")
benchgate_embed_page(report/page "${CMAKE_CURRENT_BINARY_DIR}/generated/report/page_source.h")

# Gives `target` the sources of the folders that follow, as the translation unit `unit`.
function(add_folders target unit)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BENCHGATE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

add_library(benchgate_core STATIC)
# With two jobs, the first unit takes as long as the second and the command line together.
add_folders(benchgate_core basics model stats judge os os/${BENCHGATE_OS} formats scan)
add_folders(benchgate_core basics spec baseline results history report)
add_folders(benchgate_core runs measure reference reference/tools reference/slots reference/layouts)
add_folders(benchgate_core runs explain run run/guards run/bisect)
if(BENCHGATE_HAS_ELFUTILS)
  add_folders(benchgate_core basics os/elf)
else()
  add_folders(benchgate_core basics os/without_elf)
endif()
if(BENCHGATE_HAS_REPLAY)
  add_folders(benchgate_core basics replay)
endif()
target_include_directories(benchgate_core PUBLIC . "${PROJECT_SOURCE_DIR}/cmake/include")
target_include_directories(benchgate_core SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(benchgate_core PUBLIC benchgate_libraries)
# Where cmake/build/Install.cmake puts the package.
include(GNUInstallDirs)
file(RELATIVE_PATH package_from_runner "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_DATADIR}/cmake/Benchgate")
target_compile_definitions(benchgate_core
                           PRIVATE BENCHGATE_PACKAGE_FROM_RUNNER="${package_from_runner}")

if(BENCHGATE_OS STREQUAL "linux" AND BENCHGATE_HAS_GLIBC)
  # It is loaded into users' programs, so it must bring no runtime with it.
  add_library(heap_counter MODULE)
  add_folders(heap_counter heap_counter os/preload)
  target_include_directories(heap_counter PRIVATE .)
  target_compile_options(
    heap_counter PRIVATE -O2 -g0 -fno-exceptions -funwind-tables -foptimize-sibling-calls
                         -fno-builtin -fno-sanitize=all -U_GLIBCXX_ASSERTIONS -U_GLIBCXX_DEBUG)
  target_link_options(heap_counter PRIVATE -s -static-libgcc -fno-sanitize=all LINKER:--as-needed)
  set(heap_counter "${CMAKE_CURRENT_BINARY_DIR}/generated/heap_counter.so")
  set_target_properties(
    heap_counter PROPERTIES PREFIX "" INTERPROCEDURAL_OPTIMIZATION OFF LIBRARY_OUTPUT_DIRECTORY
                            "$<1:${CMAKE_CURRENT_BINARY_DIR}/generated>")
  add_dependencies(benchgate_core heap_counter)
  set_source_files_properties(
    os/glibc/heap_watch.cpp PROPERTIES OBJECT_DEPENDS "${heap_counter}" COMPILE_OPTIONS -fno-lto
    COMPILE_DEFINITIONS "BENCHGATE_HEAP_COUNTER=\"${heap_counter}\"")
  target_sources(benchgate_core PRIVATE os/glibc/heap_watch.cpp)
else()
  add_folders(benchgate_core basics os/without_glibc)
endif()

add_executable(benchgate)
add_folders(benchgate cli cli)
target_link_libraries(benchgate PRIVATE benchgate_core CLI11::CLI11)
target_compile_definitions(benchgate PRIVATE BENCHGATE_VERSION="${PROJECT_VERSION}")
target_link_options(benchgate PRIVATE $<$<BOOL:${BENCHGATE_HAS_GLIBC}>:LINKER:--as-needed>)
set_target_properties(benchgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
