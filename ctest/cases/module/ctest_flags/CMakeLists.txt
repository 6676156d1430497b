cmake_minimum_required(VERSION 3.22)
project(consumer NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME unit COMMAND true)
add_benchmark_guard(ready COMMAND cat ${here}/guard.txt COUNT ready AT_LEAST 1)
add_benchmark(first COMMAND cat ${here}/work.txt COUNT step)
# Each fails if another runs beside it.
foreach(name IN ITEMS left right)
  add_benchmark(${name} COMMAND sh -c "mkdir alone && sleep 0.1 && rmdir alone && echo x" COUNT x)
endforeach()
add_subdirectory(sub)
