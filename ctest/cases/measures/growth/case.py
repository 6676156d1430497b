"""A growth guard refuses a quadratic, and lets its suite go on."""

from two_commits import needs_linux, project, run_checks

LOOPS = """#include <stdlib.h>
#include <unistd.h>
#ifndef START_UP
#define START_UP 300000
#endif
int main(int count, char** words) {
  long n = atol(words[2]), steps = words[1][0] == 'q' ? n * n / 50 : words[1][0] == 'c' ? 0 : n;
  if (count > 3) usleep(steps);
  for (volatile long i = 0; i < START_UP + steps; ++i) {}
}
"""


def guards_of(case):
    return {guard["name"]: "skipped" if guard.get("skipped") else guard["passed"]
            for guard in case.results()["guards"]}


@needs_linux
def quadratic_is_refused():
    case = project("""
add_executable(loops loops.c)
set(sizes SIZES 8000 1000 2000 4000)
add_benchmark_guard(linear COMMAND loops l {n} ${sizes} GROWTH n)
add_benchmark_guard(less COMMAND loops l {n} ${sizes} GROWTH n_log_n)
add_benchmark_guard(allowed COMMAND loops q {n} ${sizes} GROWTH n^2 MEASURE instructions)
add_benchmark_guard(flat COMMAND loops c {n} ${sizes} GROWTH constant)
add_benchmark_guard(quadratic COMMAND loops q {n} ${sizes} GROWTH n_log_n)
add_benchmark_guard(two_sizes COMMAND loops q {n} SIZES 1000 8000 GROWTH n)
add_benchmark_guard(not_flat COMMAND loops l {n} ${sizes} GROWTH constant)
add_benchmark_guard(not_log COMMAND loops l {n} ${sizes} GROWTH log_n)
add_benchmark(lines COMMAND echo line COUNT .)""")
    case.write("loops.c", LOOPS)
    case.ready().ctest(BENCHGATE_MODE="run").fails().says(
        "REFUSING guard quadratic: the cost grows faster than n_log_n", "n = 1000: ", "n = 8000: ")
    assert guards_of(case) == {
        "linear": True, "less": True, "allowed": True, "flat": True, "quadratic": False,
        "two_sizes": False, "not_flat": False, "not_log": False}, case.results()["guards"]
    assert case.figures()["lines/count"]["value"] == 1


@needs_linux
def close_sizes_pass_a_hash_table():
    case = project("""
add_executable(table table.cpp)
add_benchmark_guard(doubled COMMAND table {n} SIZES 2500 5000 10000 GROWTH n)
add_benchmark_guard(close COMMAND table {n} SIZES 5000 6000 GROWTH n)""", "CXX")
    case.write("table.cpp", "#include <cstdlib>\n#include <unordered_map>\n"
               "int main(int, char** words) {\n  std::unordered_map<long, int> table;\n"
               "  for (long i = std::atol(words[1]); i > 0; --i) ++table[i];\n}\n")
    case.ready("-DCMAKE_BUILD_TYPE=Release").ctest().passes()
    assert guards_of(case) == {"doubled": True, "close": True}, case.results()["guards"]


@needs_linux
def start_up_cancels():
    case = project("""
add_executable(loops loops.c)
target_compile_definitions(loops PRIVATE START_UP=20000000)
add_benchmark_guard(quadratic COMMAND loops q {n} SIZES 250 500 1000 GROWTH n)
add_benchmark_guard(linear COMMAND loops l {n} SIZES 1000 16000 GROWTH constant)
add_benchmark_guard(from_one COMMAND loops c {n} SIZES 1 1000 GROWTH constant MEASURE allocations)
""")
    case.write("loops.c", LOOPS)
    case.ready().ctest("-V").fails().says("from n = 1 to 1000 it gained 0 allocations")
    assert guards_of(case) == {"quadratic": False, "linear": False, "from_one": True}


@needs_linux
def a_program_may_refuse_other_sizes():
    case = project("""
add_executable(loops loops.c)
set(command sh -c "test $1 -ge 1000 && $0 q $1 && true" $<TARGET_FILE:loops> {n})
add_benchmark_guard(three COMMAND ${command} SIZES 1000 2000 4000 GROWTH n)""")
    case.write("loops.c", LOOPS)
    case.ready().ctest().fails().says("grows faster than n:", "other sizes could not confirm")


@needs_linux
def waiting_is_timed():
    case = project("add_executable(loops loops.c)\n"
                   "add_benchmark_guard(naps COMMAND loops q {n} nap SIZES 10 1000 5000 "
                   "GROWTH log_n)")
    case.write("loops.c", LOOPS)
    case.ready().ctest().fails().says("grows faster than log_n", " ms")


def the_kernels_work_is_timed():
    case = project("add_executable(reads reads.c)\n"
                   "add_benchmark_guard(reads COMMAND reads {n} SIZES 500 2000 8000 GROWTH n)")
    case.write("reads.c", """#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
static char buffer[1 << 20];
int main(int count, char** words) {
  const int zeros = open("/dev/zero", O_RDONLY);
  for (long i = 0, n = atol(words[1]); i < n; ++i)
    if (read(zeros, buffer, i * i / 64) < 0) return 1;
}
""")
    case.ready().ctest().fails().says("grows faster than n:", " ms")


def mistakes_stop_the_configuration():
    for words, cause in {"COMMAND x SIZES 1 2 GROWTH n": "with {n} where the size goes",
                         "COMMAND x {n} SIZES 5 5 GROWTH n": "at least two different SIZES",
                         "COMMAND x {n} SIZES 1 2 GROWTH n2": "is not one of constant",
                         "COMMAND x {n} GROWTH n": "GROWTH needs SIZES",
                         "COMMAND x {n} SIZES 1 2 GROWTH n MEASURE cpu wall": "judges one MEASURE",
                         "COMMAND x {n} SIZES 1 2 GROWTH n MEASURE size": "can't judge MEASURE",
                         "COMMAND x MEASURE cpu": "only a guard with GROWTH"}.items():
        project(f"add_benchmark_guard(g {words})", "NONE").configure().fails().says(cause)


run_checks(quadratic_is_refused, close_sizes_pass_a_hash_table, start_up_cancels,
           a_program_may_refuse_other_sizes, waiting_is_timed, the_kernels_work_is_timed,
           mistakes_stop_the_configuration)
