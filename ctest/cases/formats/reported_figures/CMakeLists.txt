cmake_minimum_required(VERSION 3.22)
project(reported_figures NONE)
find_package(Benchgate REQUIRED)
enable_testing()
set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_benchmark_suite(table TRIALS 1)
add_benchmark(kernels SUITE table COMMAND cat ${here}/table.txt
  PARSE "^(?<backend>.+?) +(?<kernel>\\w+) +(?<plain_ms>\\S+) +(?<o3_ms>\\S+) +\\S+x$"
  ROW "{backend}:{kernel}" EXCLUDE_ROWS "interp:*"
  METRIC checks ROWS "*:collatz" COMMAND cat ${here}/listing.txt COUNT "^check")
add_benchmark_guard(speedup SUITE table
  FASTER x86-64-jit:collatz/o3_ms THAN x86-64-jit:collatz/plain_ms BY 2)

add_benchmark_suite(columns TRIALS 1)
add_benchmark(server SUITE columns COMMAND cat ${here}/server.txt
  PARSE "served (?<served>\\S+), waited (?<wait>\\S+), opened (?<files>\\S+)"
  METRIC served HIGHER_IS_BETTER
  METRIC wait UNIT us
  METRIC files EXACT)

add_benchmark_suite(phases TRIALS 1)
add_benchmark(shader SUITE phases COMMAND sh -c "echo compiling; cat \"$0\" >&2" ${here}/phases.txt
  FORMAT phases METRICS "parse*" emit_ms)

add_benchmark_suite(file TRIALS 1)
add_benchmark(script SUITE file
  COMMAND sh -c "test -n \"$LAZY\" || cp \"$0\" out.json" ${here}/custom.json
  FORMAT custom-json OUTPUT_FILE out.json)

# The slowdown is of 50 times, so that no noise decides a verdict.
add_benchmark_suite(hyperfine TOLERANCE 900% RETRIES 3)
add_benchmark(tool SUITE hyperfine
  COMMAND hyperfine -N --runs 3 --export-json times.json -n nap "sh '${here}/nap.sh'"
  FORMAT hyperfine OUTPUT_FILE times.json)
