# Each folder compiles as one unit, so that the heavy library headers are read once a folder.
option(BENCHGATE_UNITY "Compile each folder as one translation unit" ON)

set(folders model stats judge os extract measure store report run)
if(BENCHGATE_HAS_REPLAY)
  list(APPEND folders replay)
endif()

add_library(benchgate_core STATIC)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(benchgate_core PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(benchgate_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(benchgate_core PUBLIC "${PROJECT_SOURCE_DIR}/cmake/include")
target_link_libraries(benchgate_core PUBLIC benchgate_libraries)
target_compile_options(benchgate_core PUBLIC -ffunction-sections -fdata-sections)

include(${PROJECT_SOURCE_DIR}/cmake/build/EmbedPage.cmake)
benchgate_embed_page(report/page ${CMAKE_CURRENT_BINARY_DIR}/generated/report/page_source.h)
target_include_directories(benchgate_core SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(benchgate ${sources})
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP cli)
target_link_libraries(benchgate PRIVATE benchgate_core CLI11::CLI11)
target_compile_definitions(benchgate PRIVATE BENCHGATE_VERSION="${PROJECT_VERSION}")
target_link_options(benchgate PRIVATE LINKER:--gc-sections LINKER:--as-needed)
set_target_properties(benchgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set_target_properties(benchgate_core benchgate PROPERTIES UNITY_BUILD ${BENCHGATE_UNITY}
                                                          UNITY_BUILD_MODE GROUP)
