add_benchmark(inner COMMAND sh -c "touch ${here}/inner-ran && echo x" COUNT x)
