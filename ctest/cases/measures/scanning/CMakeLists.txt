cmake_minimum_required(VERSION 3.22)
project(scanning NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(simulator sh ${CMAKE_CURRENT_SOURCE_DIR}/simulator.sh)
add_benchmark(model COMMAND ${simulator} PRESET poplar-stalls
  METRIC stalls RUN_LENGTH 6
  METRIC on_tile_0 WHERE tile=0.0
  METRIC long_waits RUN_LENGTH 7+)
add_benchmark(saved SCAN_FILE program.txt PRESET poplar-stalls)
add_benchmark(written COMMAND ${simulator} written.txt SCAN_FILE written.txt PRESET poplar-stalls)

add_benchmark_guard(no_waits SCAN_FILE cores.log
  COUNT "^core (?<core>[0-9]+): (?<op>[a-z]+)" MARK op=wait RUN_LENGTH 2+ GROUP_BY core AT_MOST 0
  SHOW "loads=: load")
add_benchmark_guard(still_matches COMMAND ${simulator} PRESET poplar-stalls AT_LEAST 1)
