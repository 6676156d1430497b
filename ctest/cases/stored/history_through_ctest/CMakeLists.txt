cmake_minimum_required(VERSION 3.22)
project(history NONE)
find_package(Benchgate REQUIRED)
enable_testing()

foreach(name IN ITEMS sort parse)
  add_benchmark(${name} COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt
                PARSE "took (?<time_ms>[0-9]+)" TRIALS 1)
endforeach()
