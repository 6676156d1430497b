add_benchmark(steps SOURCES steps.cpp INPUT_FILE ../work.txt COUNT step)
add_benchmark_guard(some COMMAND steps INPUT "step" COUNT step AT_LEAST 1)
