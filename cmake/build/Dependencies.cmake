# The runner's libraries, gathered in the interface target benchgate_libraries.

find_package(fmt 9 REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(REPLAY_LIBRARIES IMPORTED_TARGET yaml-0.1 libffi)

add_library(benchgate_libraries INTERFACE)
target_link_libraries(benchgate_libraries INTERFACE fmt::fmt pugixml::pugixml
                      nlohmann_json::nlohmann_json PkgConfig::PCRE2 ${CMAKE_DL_LIBS})
set(BENCHGATE_HAS_REPLAY ${REPLAY_LIBRARIES_FOUND})
if(BENCHGATE_HAS_REPLAY)
  target_link_libraries(benchgate_libraries INTERFACE PkgConfig::REPLAY_LIBRARIES)
  target_compile_definitions(benchgate_libraries INTERFACE BENCHGATE_HAS_REPLAY)
else()
  message(STATUS "Benchgate: libyaml or libffi is missing, so trace replay is left out")
endif()
