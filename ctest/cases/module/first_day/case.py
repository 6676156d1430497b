"""A plain `ctest`, before any baseline, and what a console shows."""

from two_commits import TOOL, grow, needs_linux, project, run_checks, set_lines, sides

NO_BASELINE = "there is no baseline"


def a_new_suite_meets_the_natural_base():
    case = project(TOOL)
    case.commit("One")
    case.configure().passes()
    case.ctest().passes().says("the suite main has no stored figures, so it is compared with HEAD")
    set_lines(case, 2)
    ran = case.ctest().fails().says("reference 1, now 2").never_says("baseline")
    assert ran.output.count("reference 1, now 2") == 1, ran.output
    assert "<CTestMeasurement" not in ran.output
    case.commit("Two")
    case.ctest().fails().says("compared with HEAD~1")
    assert "| figure | reference |" in case.report("report.md")


def a_deleted_or_named_baseline_fails():
    case = grow(project(TOOL)).ready()
    case.ctest(BENCHGATE_PROFILE="ci").fails().says(NO_BASELINE)
    case.save().passes()
    case.commit("A baseline")
    case.git("rm", "-r", "baselines")
    case.commit("None")
    case.build = case.scratch / "another-build"
    case.ready().ctest().fails().says(NO_BASELINE)

    case = grow(project(TOOL)).ready()
    case.save().passes()
    (case.source / "baselines/main.txt").unlink()
    case.ctest().fails().says(NO_BASELINE)

    case = grow(project("add_benchmark_suite(main BASELINE named.txt)\n" + TOOL)).ready()
    case.ctest().fails().says(NO_BASELINE)


def a_shallow_clone_has_no_base():
    case = grow(project(TOOL))
    case.git("clone", "--depth=1", f"file://{case.source}", case.scratch / "shallow")
    case.source = case.scratch / "shallow"
    case.ready().ctest().fails().says(NO_BASELINE)
    case.benchgate("against").exits(2).says("git fetch --unshallow")


def a_suite_with_a_baseline_keeps_it():
    case = project(TOOL)
    set_lines(case, 5)
    case.ready().save().passes()
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") +
               'add_benchmark_suite(young SETUP touch up TEARDOWN rm up)\n'
               "add_benchmark(young SUITE young COMMAND tool COUNT .)\n")
    set_lines(case, 1)
    grow(case).ready().ctest().fails()
    assert sides(case) == {"lines": ("changed", 5, 2), "young": ("changed", 1, 2)}
    assert case.results()["problems"] == []


def the_check_target_tells_a_red_once_and_fits_on_a_screen():
    case = project(TOOL + "add_benchmark(many/{n} COMMAND seq {n} COUNT . MATRIX n=" +
                   ",".join(map(str, range(1, 41))) + ")")
    case.ready().save().passes()
    ran = case.make("bench-check").passes().says("and 29 more that are ok", "passed: 41 ok")
    assert len(ran.output.splitlines()) <= 24, ran.output
    assert case.make("bench").passes().output.count("many/") == 40
    set_lines(case, 2)
    ran = case.make("bench-check").fails().says("CMakeLists.txt:7: error: lines/count changed")
    assert ran.output.count("MORE COUNT") == 1, ran.output


CASES = """#include <benchmark/benchmark.h>
void reported(benchmark::State& state, double seconds) {
  for (auto _ : state) state.SetIterationTime(seconds);
}
#define CASE(name, seconds) BENCHMARK_CAPTURE(reported, name, seconds)->UseManualTime();
#include "cases.h"
BENCHMARK_MAIN();
"""


def discover_follows_the_present_cases():
    case = project("find_package(benchmark REQUIRED)\nadd_benchmark(micro SOURCES micro.cpp "
                   "LINK_LIBRARIES benchmark::benchmark FORMAT google-benchmark DISCOVER "
                   "LAYOUTS off)", "CXX")
    case.write("micro.cpp", CASES)
    case.write("cases.h", "CASE(old, 1)\nCASE(kept, 1)\n")
    case.configure().passes()
    case.make("micro").passes()
    case.ctest("-N").says("micro/reported/old", "micro/reported/kept")
    case.write("cases.h", "CASE(kept, 1)\nCASE(added, 1)\n")
    case.commit("Another case")
    case.write("cases.h", "CASE(kept, 1)\nCASE(added, 5)\n")
    case.ctest(BENCHGATE_AGAINST="HEAD").fails().says("no longer has the case reported/old")
    assert {name.split("/")[2]: verdict for name, verdict in case.verdicts().items()
            if name.endswith("/time_ms")} == {"kept": "ok", "added": "regressed"}, case.verdicts()
    case.make("micro").passes()
    case.ctest("-N").says("micro/reported/added").never_says("reported/old")


@needs_linux
def long_names_keep_apart_from_their_values():
    ran = project("").benchgate("measure", "--measure", "allocations", "--", "sort", "lines.txt")
    assert "allocated_bytes " in ran.passes().stdout, ran.stdout


run_checks(a_new_suite_meets_the_natural_base, a_deleted_or_named_baseline_fails,
           a_shallow_clone_has_no_base, a_suite_with_a_baseline_keeps_it,
           the_check_target_tells_a_red_once_and_fits_on_a_screen,
           discover_follows_the_present_cases, long_names_keep_apart_from_their_values)
