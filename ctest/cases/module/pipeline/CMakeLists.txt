cmake_minimum_required(VERSION 3.22)
project(pipeline NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(step sh ${CMAKE_CURRENT_SOURCE_DIR}/step.sh)
add_benchmark_suite(main TRIALS 1 RETRIES 0)
add_benchmark(total SUM "module/*/compile_ms")
add_benchmark(link/{level} MATRIX level=0,2 DEPENDS module/a/{level} module/b/{level}
              COMMAND ${step} link{level} a{level} b{level} PARSE "(?<link_ms>\\d+)")
add_benchmark(module/{name} MATRIX name=a,b level=0,2
              COMMAND ${step} {name}{level} PARSE "(?<compile_ms>\\d+)")
