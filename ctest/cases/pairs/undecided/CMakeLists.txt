cmake_minimum_required(VERSION 3.22)
project(undecided NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(read PARSE "(?<time_ms>[0-9]+)" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_benchmark(steady COMMAND echo 100 ${read})
add_benchmark(wavering COMMAND sh -c "head -1 queue.txt; sed -i '1{h;d};$G' queue.txt" ${read}
              MAX_TIME 0)
