cmake_minimum_required(VERSION 3.22)
project(replay CXX)
find_package(Benchgate REQUIRED)
enable_testing()

add_library(kernels SHARED EXCLUDE_FROM_ALL kernels.cpp)
target_link_libraries(kernels PRIVATE Benchgate::replay)

# The limit is wide and the slowdown is fortyfold, so that no noise can change a verdict.
add_benchmark_suite(main MODULE module=kernels spare=kernels TRIALS 3 MIN_TIME 1ms TOLERANCE 900%
                    REPORT_ONLY */cpu_ms)
add_benchmark(model TRACE scale.yaml nap.yaml TRACE_INPUT 3xf32=1,2,3 f32=2 CALL_ITERATIONS 2)
add_benchmark(detail TRACE nap.yaml PER_CALL)
