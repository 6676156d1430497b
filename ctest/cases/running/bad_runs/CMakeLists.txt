cmake_minimum_required(VERSION 3.22)
project(bad_runs NONE)
find_package(Benchgate REQUIRED)
enable_testing()

add_benchmark(crash COMMAND sh -c "printf 'bad \\033[31m\\0\\377 <&]]> end' >&2; kill -SEGV $$")
add_benchmark(late COMMAND sh -c "echo >> runs; test $(wc -l < runs) -lt 4")
add_benchmark(hang COMMAND sh -c "${ESCAPE} sleep 600 & echo $! > orphan; wait" TIMEOUT 2s)
# One repetition is the slowest, so that noise can't pass for growth.
add_benchmark(flat COMMAND sh -c "test $0 -gt 1 || sleep 0.05" {reps})
add_benchmark(missing COMMAND no-such-program)
add_benchmark(liar COMMAND sh -c "echo SKIPPED: really >&2; exit 1")
