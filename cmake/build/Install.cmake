# Install rules, the package for find_package(), and CPack's .deb and .tar.gz.

include(CMakePackageConfigHelpers)
if(NOT TARGET benchgate)
  # With no language enabled, the next module could not work this out.
  set(CMAKE_INSTALL_LIBDIR lib)
endif()
include(GNUInstallDirs)

# Under share/, where a project with no language, and so no library architecture, finds it too.
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/Benchgate)
file(RELATIVE_PATH runner_from_package "${CMAKE_INSTALL_FULL_DATADIR}/cmake/Benchgate"
     "${CMAKE_INSTALL_FULL_BINDIR}/benchgate")
configure_file(cmake/build/BenchgateConfig.cmake.in package/BenchgateConfig.cmake @ONLY)
# The runner serves builds for any target, whatever their pointer size.
write_basic_package_version_file(package/BenchgateConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

if(TARGET benchgate)
  install(TARGETS benchgate)
endif()
install(DIRECTORY cmake/ "${PROJECT_BINARY_DIR}/package/" DESTINATION ${package_folder}
        REGEX "/cmake/(build|ci|conan|vcpkg)$" EXCLUDE)
install(FILES cmake/build/UseRunner.cmake DESTINATION ${package_folder})
install(DIRECTORY cmake/include/ TYPE INCLUDE)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/benchgate)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/benchgate OPTIONAL)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME benchgate)
set(CPACK_PACKAGE_VENDOR Benchgate)
set(CPACK_PACKAGE_CONTACT "The Benchgate project")
set(CPACK_PACKAGE_FILE_NAME
    benchgate-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "Declare benchmarks in CMake, and a slowdown is a failing test.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.22), ccache")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, valgrind")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$)" "^${PROJECT_SOURCE_DIR}/build/" /node_modules/)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
