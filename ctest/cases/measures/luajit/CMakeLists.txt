cmake_minimum_required(VERSION 3.22)
project(luajit NONE)
find_package(Benchgate REQUIRED)
enable_testing()

add_subdirectory(${SUITE} suite)
