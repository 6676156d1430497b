# Recorded calls of a small neural network's kernels, replayed against a shared library.
if(NOT BENCHGATE_HAS_REPLAY)
  return()
endif()

add_library(replay_kernels SHARED kernels.cpp)
target_link_libraries(replay_kernels PRIVATE Benchgate::replay)

add_benchmark_suite(replay MODULE nn=replay_kernels RETRIES 2 MIN_TIME 0.1s)
add_benchmark(kernel SUITE replay TRACE matmul.yaml CALL_ITERATIONS 10)
add_benchmark(model SUITE replay TRACE two_layers.yaml TRACE_INPUT 16x64xf32=0.5)
