"""A benchmark's own files may be a driver or the product itself, and neither hides a slowdown."""

from adoption import printing, reasons
from two_commits import project, run_checks, sees_growth, set_lines, sides

DRIVEN = "add_library(lib lib.c)\nadd_benchmark(lines SOURCES driver.c LINK_LIBRARIES lib COUNT .)"
HARNESS = """#include <benchmark/benchmark.h>
extern "C" int lines();
static void counted(benchmark::State& state) {
  for (auto _ : state) {}
  state.counters["checks"] = %d * lines();
}
BENCHMARK(counted)->Iterations(1);
BENCHMARK_MAIN();
"""


def commit(case, work, lines, call="lines()"):
    case.write("lib.c", f'#include "lines.h"\nint {call[:-2]}(void) {{ return LINES; }}\n')
    case.write("driver.c", f"int {call};\n" + printing(f"{work} * {call}", "<stdlib.h>"))
    case.write("micro.cpp", HARNESS % work)
    set_lines(case, lines)
    case.commit(f"{work} times {lines}")
    return case


def half_the_work_and_a_library_twice_as_slow():
    case = project(DRIVEN + "\nadd_benchmark(other COMMAND echo a COUNT .)")
    commit(commit(case, 10, 1), 5, 2).ready().ctest(BENCHGATE_AGAINST="HEAD~1").passes().says(
        "with the candidate's driver.c on both sides it is worse: 5 in the reference, and 10 now",
        "WORKLOAD")
    assert sides(case)["lines"] == ("unjudged", 10, 10), sides(case)
    assert case.results()["outcome"] == "inconclusive"
    case.edit("CMakeLists.txt", "lib COUNT", "lib WORKLOAD driver.c COUNT")
    case.ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    assert sides(case)["lines"] == ("changed", 5, 10), sides(case)


def likewise_in_a_harness():
    case = project("""find_package(benchmark REQUIRED)
add_library(lib lib.c)
add_executable(micro micro.cpp)
target_link_libraries(micro lib benchmark::benchmark)
add_benchmark(micro COMMAND micro FORMAT google-benchmark METRICS checks METRIC checks EXACT)""",
                   "C CXX")
    commit(commit(case, 10, 1), 5, 2).ready().ctest(BENCHGATE_AGAINST="HEAD~1").passes()
    assert sides(case) == {"micro/counted/iterations:1": ("unjudged", 10, 10)}, sides(case)


def both_comparisons_can_pass():
    case = commit(project(DRIVEN), 10, 1)
    for name in "driver.c", "lib.c":
        case.write(name, case.read(name) + "// A remark.\n")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").passes()
    assert sides(case) == {"lines": ("ok", 10, 10)} and not reasons(case, "lines/count")


def the_product_among_the_sources_of_a_new_benchmark():
    case = project("")
    case.write("impl.c", "int lines(void) { return 1; }\n")
    case.commit("The product")
    case.edit("impl.c", "1", "2")
    case.write("lib.c", "int one(void) { return 1; }\n")
    case.write("main.c",
               "int lines(void), one(void);\n" + printing("one() * lines()", "<stdlib.h>"))
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") + "add_library(lib lib.c)\n"
               "add_benchmark(lines SOURCES impl.c main.c LINK_LIBRARIES lib COUNT .)")
    case.commit("Slower, with a benchmark")
    sees_growth(case.ready()).says("the reference ran its own impl.c, with the candidate's "
                                   "lib.c, main.c").never_says("the candidate's benchmark was used")


def the_candidates_files_do_not_build_there():
    case = commit(commit(project(DRIVEN), 10, 1), 10, 1, "renamed()")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").passes().says(
        "the candidate's can't be used in the reference", "undefined reference to `renamed'")
    assert sides(case) == {"lines": ("ok", 10, 10)}, sides(case)


def the_references_own_do_not_build():
    case = commit(project(DRIVEN), 1, 1)
    case.write("driver.c", "#error rotten\n")
    case.commit("Let it rot")
    sees_growth(commit(case, 1, 2).ready()).says(
        "the reference's own version of the benchmark's files doesn't build", "rotten")


run_checks(half_the_work_and_a_library_twice_as_slow, likewise_in_a_harness,
           both_comparisons_can_pass, the_product_among_the_sources_of_a_new_benchmark,
           the_candidates_files_do_not_build_there, the_references_own_do_not_build)
