# The second line of its own file.
add_benchmark(inner COMMAND echo x COUNT x)
