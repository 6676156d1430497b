cmake_minimum_required(VERSION 3.22)
project(idle_globs NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(read PARSE "(?<time_ms>[0-9]+)" TRIALS 1)
add_benchmark_suite(main TOLERANCE 2% FOR parse TOLERANCE 2% FOR "prase/*" REPORT_ONLY "*/time_ms")
add_benchmark(parse COMMAND echo 5 ${read})
add_benchmark(sort COMMAND sh -c "echo 7; exit \${STATUS:-0}" ${read} REPORT_ONLY sort/tme_ms)
