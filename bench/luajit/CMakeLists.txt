# A real JIT: LuaJIT's interpreter as `plain`, and its compiler as `o3`.
set(LUAJIT_FLAGS "" CACHE STRING "More flags for the compiled runs: -joff and -O-abc turn them red")
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels.lua)
set(compiled luajit -O3 ${LUAJIT_FLAGS})

add_benchmark_suite(luajit REQUIRE_ROWS "jit:*" VERIFY "^result [0-9]+$" RETRIES 2 MIN_TIME 40ms)

add_benchmark_guard(regions SUITE luajit
  COMMAND ${compiled} -jv ${kernels} collatz 1
  COUNT "^\\[TRACE +[0-9]" AT_LEAST 1
  SHOW "compiled=^\\[TRACE +[0-9]" "interpreted=^\\[TRACE ---|-- fallback to interpreter"
  MESSAGE "the JIT compiled nothing, so o3_ms would time the interpreter")
add_benchmark_guard(speedup SUITE luajit
  FASTER jit:collatz/o3_ms THAN jit:collatz/plain_ms BY 2)

# LuaJIT picks its traces with some randomness. Only these kernels' counts repeat 1,200 times in
# 1,200, over checkouts whose paths differ in length.
set(counted collatz digits fib sweep_checked sweep_unbounded gather)

foreach(kernel IN LISTS counted ITEMS matmul sieve)
  set(checks "")
  if(kernel IN_LIST counted)
    set(checks METRIC checks COMMAND ${compiled} -jdump=i ${kernels} ${kernel} 1
               COUNT " ABC " EXPECT "^---- TRACE [0-9]+ IR")
  endif()
  add_benchmark(jit:${kernel} SUITE luajit
    METRIC plain_ms COMMAND luajit -joff ${kernels} ${kernel} {reps}
    METRIC o3_ms COMMAND ${compiled} ${kernels} ${kernel} {reps}
    ${checks})
endforeach()
