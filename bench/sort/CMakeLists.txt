# The smallest example. The tolerance is one that a stored time can hold on a shared machine.
add_benchmark(sort SOURCES sort.cpp TOLERANCE 100% RETRIES 2)
