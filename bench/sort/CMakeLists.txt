# The smallest example.
add_benchmark(sort SOURCES sort.cpp)
