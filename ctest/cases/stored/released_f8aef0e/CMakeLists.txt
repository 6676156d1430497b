cmake_minimum_required(VERSION 3.22)
project(released C)
enable_testing()
find_package(Benchgate REQUIRED)

set(data ${CMAKE_CURRENT_SOURCE_DIR}/data)
add_benchmark_suite(vm TOLERANCE 5% TOLERANCE 25% FOR "jit:gather/*" SETUP true
                    TEARDOWN test ! -e ${data}/stuck)
add_benchmark(
  kernels SUITE vm COMMAND cat ${data}/kernels.txt
  PARSE "^(?<name>\\w+) (?<o3_ms>[0-9.]+) (?<checks>[0-9]+)$" ROW "jit:{name}")
add_benchmark(micro SUITE vm COMMAND cat ${data}/micro.json FORMAT custom-json
              REPORT_ONLY "micro/heap")
add_benchmark(total SUITE vm SUM "jit:*/o3_ms")
benchgate_add_benchmark(lines SUITE vm COMMAND cat ${data}/kernels.txt COUNT ".")
add_benchmark_guard(regions SUITE vm COMMAND cat ${data}/kernels.txt COUNT "^collatz" AT_LEAST 1)
add_benchmark_guard(absent SUITE vm COMMAND no-such-program OPTIONAL)
benchgate_add_benchmark_guard(budget SUITE vm FIGURE jit:collatz/o3_ms AT_MOST 0.9ms)

benchgate_add_benchmark_suite(timed REPORT_ONLY "*")
add_benchmark(start/{shell} SUITE timed MATRIX shell=sh COMMAND {shell} -c "test -d ${data}"
              MEASURE wall peak_memory MAX_TIME 1s)
add_benchmark(file COMMAND cat ${data}/file.txt PARSE "took (?<time_ms>[0-9.]+)")
