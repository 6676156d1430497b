cmake_minimum_required(VERSION 3.22)
project(configure_errors NONE)
find_package(Benchgate REQUIRED)
enable_testing()

include(calls.cmake)
