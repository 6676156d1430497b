cmake_minimum_required(VERSION 3.22)
project(counts NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(probe sh ${CMAKE_CURRENT_SOURCE_DIR}/probe.sh)
add_benchmark(dump METRIC checks COMMAND ${probe} dump.txt COUNT " ABC " EXPECT "^TRACE")
add_benchmark(remarks COMMAND ${probe} remarks.jsonl COUNT_JSON function=sum HEADER version=1)
add_benchmark(optional COMMAND ${probe} optional.jsonl COUNT_JSON kept=true HEADER version=1
              OPTIONAL TIMEOUT 5s)
add_benchmark(absent COMMAND no-such-compiler COUNT x OPTIONAL)
