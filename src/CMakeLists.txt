# Each folder compiles as one unit, so that the heavy library headers are read once a folder.
option(BENCHGATE_UNITY "Compile each folder as one translation unit" ON)

include("${PROJECT_SOURCE_DIR}/cmake/build/EmbedPage.cmake")
benchgate_embed_page(report/page "${CMAKE_CURRENT_BINARY_DIR}/generated/report/page_source.h")

add_library(benchgate_settings INTERFACE)
target_include_directories(benchgate_settings INTERFACE . "${PROJECT_SOURCE_DIR}/cmake/include")
target_include_directories(benchgate_settings SYSTEM
                           INTERFACE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(benchgate_settings INTERFACE benchgate_libraries)
target_compile_options(benchgate_settings INTERFACE -ffunction-sections -fdata-sections)

# These read one small file each, unlike the rest of store/.
file(GLOB spec_readers CONFIGURE_DEPENDS store/spec_*.cpp)
set_source_files_properties(${spec_readers} PROPERTIES UNITY_GROUP spec)

# These see every line of a trace, and need all the inlining they can get to keep up with grep.
file(GLOB scanner CONFIGURE_DEPENDS extract/line_*.cpp extract/counter.cpp extract/pattern.cpp
     extract/run_tracker.cpp)
set_source_files_properties(${scanner} PROPERTIES UNITY_GROUP scanner)

# Gives `target` the sources of the folders that follow, with this optimisation in a release.
function(add_folders target optimisation)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(REMOVE_ITEM sources ${spec_readers} ${scanner})
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BENCHGATE_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${optimisation}>)
  target_link_libraries(${target} PUBLIC benchgate_settings)
endfunction()

# Every consumer builds the runner, so only the folders that loop over large input are built for
# speed. The rest mostly waits for other programs, and is built for size.
add_library(benchgate_loops OBJECT)
add_folders(benchgate_loops -O2 model extract store)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Inlining std::string's larger members and splitting off cold blocks make a fifth of this code.
  target_compile_options(benchgate_loops PRIVATE --param=max-inline-insns-single=15
                         -fno-reorder-blocks-and-partition -fno-align-jumps -fno-align-functions)
endif()

add_library(benchgate_scanner OBJECT ${scanner})
add_folders(benchgate_scanner -O3)

add_library(benchgate_core STATIC $<TARGET_OBJECTS:benchgate_loops>
            $<TARGET_OBJECTS:benchgate_scanner> ${spec_readers})
add_folders(benchgate_core -Os stats judge os measure report run)
if(BENCHGATE_HAS_REPLAY)
  add_folders(benchgate_core -Os replay)
endif()

add_executable(benchgate)
add_folders(benchgate -Os cli)
target_link_libraries(benchgate PRIVATE benchgate_core CLI11::CLI11)
target_compile_definitions(benchgate PRIVATE BENCHGATE_VERSION="${PROJECT_VERSION}")
target_link_options(benchgate PRIVATE LINKER:--gc-sections LINKER:--as-needed)
set_target_properties(benchgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
