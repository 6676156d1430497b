cmake_minimum_required(VERSION 3.22)
project(released C)
enable_testing()
find_package(Benchgate REQUIRED)

set(data ${CMAKE_CURRENT_SOURCE_DIR})
add_benchmark(work SOURCES work.c WORKLOAD counts.txt LAYOUTS confirm REPORT_ONLY "*/peak_*"
              MEASURE wall allocations size)
add_benchmark(go COMMAND cat ${data}/go.txt FORMAT go)
add_benchmark(rows COMMAND cat ${data}/counts.txt PARSE "(?<checks>[0-9,]+) rows"
              THOUSANDS_SEPARATOR ,)
add_benchmark_guard(level COMMAND work {n} MEASURE allocations SIZES 10 100 1000 GROWTH n)

add_benchmark_suite(loose NO_BASELINE)
add_benchmark(start SUITE loose COMMAND true)
