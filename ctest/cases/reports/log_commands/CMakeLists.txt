cmake_minimum_required(VERSION 3.22)
project(log_commands NONE)
enable_testing()
find_package(Benchgate REQUIRED)

set(words ${CMAKE_CURRENT_SOURCE_DIR}/commands.txt)
add_benchmark(crash COMMAND sh -c "cat '${words}' >&2 && exit 1")
add_benchmark(names COMMAND sed "s/$/ 7/" ${words} PARSE "^(?<name>.+) (?<t_ms>7)$" ROW "{name}")
