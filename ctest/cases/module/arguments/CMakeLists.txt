cmake_minimum_required(VERSION 3.22)
project(arguments NONE)
find_package(Benchgate REQUIRED)
enable_testing()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_benchmark("odd; name [x" TRIALS 1 WARMUP 0
  COMMAND sh ${here}/record.sh "a;b" "[" "]" "" "q\"uo'te" "end\\" "two\nlines" "é $HOME \${x}"
          "$<1:COUNT>" "$<UPPER_CASE:up>" "a>b,c" -DX=1 ""
  ENVIRONMENT "ODD=x;y z" INPUT_FILE program.txt INPUT "c;[")
add_benchmark(slope TRIALS 1 COMMAND sh -c "cat; echo $0 $N" {reps} ENVIRONMENT N={reps}
              INPUT "{reps} " REPS 7 COUNT "^7 7 7$")
