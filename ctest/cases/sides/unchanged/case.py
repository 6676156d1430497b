"""A benchmark whose footprint is the same on both sides passes without being measured."""

import platform

from harness import skip_if_portable
from adoption import reasons
from two_commits import grow, project, run_checks, sees_growth, set_lines, sides

skip_if_portable("footprints")

HAS_I386 = platform.machine() == "x86_64"
COUNTED = """#include <stdio.h>
#include <stdlib.h>
#include "lines.h"
int main(void) {
  fputs("run\\n", fopen(getenv("RUNS"), "a"));
  printf("%s %d ms\\n", __FILE__, 10 * LINES);
  return getenv("CRASH") != NULL;
}
"""
HARNESS = """#include <benchmark/benchmark.h>
static void spin(benchmark::State& state) { for (auto _ : state) {} }
BENCHMARK(spin)->Arg(1)->Arg(2);
BENCHMARK_MAIN();
"""
# Prints lines.txt by the system calls of i386, so that it needs no 32-bit C library.
CAT_32 = """static int call(int number, int first, const void* second, int third) {
  __asm__ volatile("int $0x80" : "+a"(number) : "b"(first), "c"(second), "d"(third) : "memory");
  return number;
}
void _start(void) {
  static char text[99];
  call(4, 1, text, call(3, call(5, (int)"lines.txt", 0, 0), text, sizeof text));
  call(1, 0, 0, 0);
}
"""


def after_a_remark(body, languages="C"):
    """Its last commit moves every line of the program, and changes nothing that runs."""
    case = project("add_executable(tool tool.c)\n" + body, languages)
    del case.environment["BENCHGATE_SKIP_UNCHANGED"]
    case.environment["RUNS"] = str(case.scratch / "runs")
    case.write("tool.c", COUNTED)
    case.write("micro.cpp", HARNESS)
    case.commit("Start")
    case.write("tool.c", "// A remark.\n" + COUNTED)
    case.write("README", "Words.\n")
    case.commit("Remarks")
    return case.ready("-DCMAKE_BUILD_TYPE=RelWithDebInfo")


def gate(case, **env):
    """The run, and how often it started the program."""
    case.write("../runs", "")
    ran = case.ctest(BENCHGATE_AGAINST="HEAD~1", **env)
    return ran, len(case.read("../runs").splitlines())


def unchanged(case):
    return {name for name, figure in case.figures().items() if figure.get("unchanged")}


def two_runs_pass_it():
    case = after_a_remark("add_benchmark(tool COMMAND tool TOLERANCE 1000%)")
    ran, runs = gate(case)
    ran.passes().says("ok tool/time_ms: unchanged", "passed: 1 unchanged, 0 unjudged")
    ran.never_says("Skipped")
    assert runs == 2 and unchanged(case) == {"tool/time_ms"}, (runs, case.figures())
    assert case.verdicts() == {"tool/time_ms": "ok"} and case.results()["outcome"] == "passed"
    assert "1 unchanged</summary>" in case.report("report.md")
    assert "<skipped" not in case.report("junit.xml")
    for env in ({"BENCHGATE_SKIP_UNCHANGED": "0"}, {"BENCHGATE_MODE": "run"},
                {"BENCHGATE_HISTORY": case.scratch / "history", "BENCHGATE_HISTORY_SAVE": "main"}):
        ran, runs = gate(case, **env)
        assert runs > 4 and not unchanged(case) and sides(case)["tool"][2] > 0, ran.output


def every_kind_of_source():
    case = after_a_remark("""find_package(benchmark REQUIRED)
add_executable(micro micro.cpp)
target_link_libraries(micro benchmark::benchmark)
add_benchmark(micro COMMAND micro FORMAT google-benchmark METRICS time_ms)
add_benchmark(cases COMMAND micro FORMAT google-benchmark METRICS time_ms DISCOVER)
add_benchmark(counted COMMAND tool COUNT .)
add_benchmark(parsed COMMAND tool PARSE "(?<time_ms>[0-9]+) ms")
add_benchmark(heap COMMAND tool MEASURE allocations)
add_benchmark(total SUM "parsed/time_ms")""", "C CXX")
    gate(case)[0].passes()
    assert unchanged(case) == set(case.figures()), case.figures()
    assert {"micro/spin/2/time_ms", "cases/spin/1/time_ms", "total/time_ms"} < unchanged(case)
    assert sides(case)["counted"] == ("ok", 1, 1) and sides(case)["parsed"] == ("ok", None, None)


def a_new_sum_of_unchanged_parts():
    case = after_a_remark('add_benchmark(parsed COMMAND tool PARSE "(?<time_ms>[0-9]+) ms")')
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") +
               'add_benchmark(total SUM "parsed/time_ms")')
    gate(case.ready())[0].passes()
    assert case.verdicts() == {"parsed/time_ms": "ok", "total/time_ms": "ok"}, case.figures()


def failures_and_guards_still_show():
    case = after_a_remark('add_benchmark_suite(main)\n'
                          'add_benchmark(tool COMMAND tool VERIFY "10 ms")\n'
                          'add_benchmark_guard(wanted COMMAND sh -c "test -z $REFUSE")')
    gate(case, CRASH="1")[0].fails().says("exited with status 1")
    gate(case, REFUSE="1")[0].fails().says("REFUSING")
    set_lines(case, 2)
    for _ in range(2):
        case.commit("Another answer")
    gate(case)[0].fails().says("printed nothing that matches VERIFY")


def code_outside_the_repository_is_never_called_unchanged():
    case = project("add_executable(tool tool.c ../common.c)\n"
                   "add_benchmark(lines COMMAND tool COUNT .)")
    case.write("../common.c", "int common;\n")
    case.commit("Start")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD", BENCHGATE_SKIP_UNCHANGED="1").passes()
    assert "only_shared_code" in reasons(case, "lines/count") and not unchanged(case)


def a_32_bit_program_is_never_called_unchanged():
    case = project("""add_executable(cat32 cat32.c)
target_compile_options(cat32 PRIVATE -m32 -fno-stack-protector)
target_link_options(cat32 PRIVATE -m32 -static -nostdlib)
add_benchmark(lines COMMAND cat32 WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} COUNT .)""")
    case.write("cat32.c", CAT_32)
    grow(case).ready()
    # Some kernels can't run it.
    if case.run("sh", "-c", case.build / "cat32").status == 0:
        sees_growth(case, BENCHGATE_SKIP_UNCHANGED="1")


def runs_go_where_they_decide():
    case = after_a_remark('add_benchmark(tool COMMAND tool PARSE "(?<time_ms>[0-9]+) ms")')
    ran, runs = gate(case, BENCHGATE_SKIP_UNCHANGED="0")
    assert ran.passes() and runs <= 18, runs
    set_lines(case, 2)
    ran, runs = gate(case)
    assert ran.fails().says("+100.0% across") and runs <= 40, (runs, ran.output)


run_checks(two_runs_pass_it, every_kind_of_source, a_new_sum_of_unchanged_parts,
           failures_and_guards_still_show, code_outside_the_repository_is_never_called_unchanged,
           runs_go_where_they_decide, *[a_32_bit_program_is_never_called_unchanged] * HAS_I386)
