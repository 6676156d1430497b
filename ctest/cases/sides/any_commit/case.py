"""Each shape of benchmark runs against a commit from before Benchgate, with that commit's code."""

from adoption import GENERATORS, HEADER_ONLY, adopt, printing, reasons, released
from two_commits import needs_linux, run_checks, sees_growth, sides

MICRO = """#include <benchmark/benchmark.h>
#include <lib.h>
#include "support.h"
static void counted(benchmark::State& state) {
  for (auto _ : state) {}
  state.counters["checks"] = lines() * FACTOR;
}
BENCHMARK(counted)->Iterations(1);
BENCHMARK_MAIN();
"""


def three_shapes():
    for generator in GENERATORS:
        case = released(name="a project")
        case.write("bench.c", printing("lines()"))
        case.write("corpus/one.txt", "x")
        case.write("micro/micro.cpp", MICRO)
        case.write("micro/support.h", "#define FACTOR ONE\n")
        case.write("micro/CMakeLists.txt",
                   "enable_language(CXX)\nfind_package(benchmark REQUIRED)\n"
                   "add_definitions(-DONE=1)\nadd_executable(micro_bench micro.cpp)\n"
                   "target_link_libraries(micro_bench old::lib benchmark::benchmark)\n")
        adopt(case, """
add_library(old::lib ALIAS lib)
enable_language(CXX)
add_subdirectory(micro)
add_benchmark(sources SOURCES bench.c LINK_LIBRARIES lib COUNT .)
add_benchmark(shared_target COMMAND tool ${CMAKE_SOURCE_DIR}/corpus/one.txt COUNT .)
add_benchmark(fed COMMAND tool INPUT_FILE corpus/one.txt COUNT .)
add_benchmark(relative COMMAND tool one.txt WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}/corpus COUNT .)
add_benchmark(micro COMMAND micro_bench FORMAT google-benchmark DISCOVER METRICS checks
              METRIC checks EXACT)""", generator)
        for _ in ("the first run", "one that finds the reference built"):
            sees_growth(case).says(
                "the candidate's benchmark was used on both sides, with its bench.c")
            assert len(sides(case)) == 5, sides(case)
        assert not case.git("status", "--porcelain").stdout
        assert not (case.slot() / "source/corpus").exists()


def header_only_library():
    for generator in GENERATORS:
        case = released(HEADER_ONLY)
        case.write("angled.c", printing("LINES"))
        case.write("bench/climbing.c", printing("LINES", '"../include/lib.h"'))
        case.write("include/beside.c", printing("LINES", '"lib.h"'))
        adopt(case, """
add_benchmark(angled SOURCES angled.c include/lib.h LINK_LIBRARIES lib COUNT .)
add_benchmark(climbing SOURCES bench/climbing.c COUNT .)
add_benchmark(beside SOURCES include/beside.c COUNT .)""", generator)
        sees_growth(case)


def library_that_named_no_headers_and_source_that_is_compiled_directly():
    case = released("add_subdirectory(src)\n")
    case.write("src/CMakeLists.txt", "include_directories(../include)\nadd_library(lib lib.c)\n")
    case.commit("Old style")
    case.write("bench.c", printing("lines()"))
    adopt(case, """
target_include_directories(lib PUBLIC include)
add_benchmark(linked SOURCES bench.c LINK_LIBRARIES lib COUNT .)
add_benchmark(direct SOURCES bench.c src/lib.c COUNT .)
target_include_directories(direct PRIVATE include)""")
    sees_growth(case)


def what_cannot_build_stays_new_beside_the_others():
    for generator in GENERATORS:
        case = released()
        case.write("works.c", printing("lines()"))
        case.write("include/newer.h", "#define NEWER 3\n")
        case.write("header.c", printing("NEWER * lines()", "<lib.h>\n#include <newer.h>"))
        case.write("symbol.c", "int later(void);\n" + printing("later()"))
        case.write("alone.c", printing("4", "<stdlib.h>"))
        case.write("fixed.c", printing("LINES", f'"{case.source}/include/lib.h"'))
        case.write("src/lib.c", case.read("src/lib.c") + "int later(void) { return 5; }\n")
        adopt(case, "".join(f"add_benchmark({name} SOURCES {name}.c LINK_LIBRARIES lib COUNT .)\n"
                            for name in ("header", "symbol", "fixed", "works")) +
              "add_benchmark(alone SOURCES alone.c COUNT .)", generator)
        ran = case.ctest(BENCHGATE_AGAINST="HEAD~1").fails()
        assert sides(case) == {"header": ("new", None, 6), "symbol": ("new", None, 5),
                               "fixed": ("new", None, 2), "alone": ("new", None, 4),
                               "works": ("changed", 1, 2)}, sides(case)
        for row, cause in {"header": "include/newer.h is new, and lies beside include/lib.h",
                           "symbol": "undefined reference to `later'", "fixed": "by a fixed path",
                           "alone": "none of the reference's code"}.items():
            assert "cannot_run_there" in reasons(case, f"{row}/count"), case.figures()
            ran.says(cause)
        case.ctest("-E", "works", BENCHGATE_AGAINST="HEAD~1").passes()
        assert case.results()["outcome"] == "inconclusive"


def renamed_benchmark_runs_the_references_own_file():
    case = released()
    case.write("bench.c", printing("7 * lines()"))
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") + "find_package(Benchgate REQUIRED)\n"
               "add_benchmark(before SOURCES bench.c LINK_LIBRARIES lib COUNT .)\n")
    case.commit("Gate it")
    case.edit("CMakeLists.txt", "add_benchmark(before", "#")
    case.write("bench.c", printing("lines()"))
    adopt(case, "add_benchmark(after SOURCES bench.c LINK_LIBRARIES lib COUNT .)")
    case.ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(
        "the reference ran its own bench.c").never_says("the candidate's benchmark was used")
    assert sides(case) == {"after": ("changed", 7, 2), "before": ("gone", None, None)}, sides(case)


@needs_linux
def scripts_steps_and_set_ups():
    case = released()
    case.write("old.sh", "echo line\n")
    case.commit("A script")
    case.write("old.sh", "echo line; echo line\n")
    case.write("new.sh", '. "$(dirname "$0")/old.sh"\n')
    case.write("alone.sh", "echo line\n")
    adopt(case, """
add_benchmark_suite(main SETUP sh -c "printf x > made.txt")
add_benchmark(set_up COMMAND tool made.txt COUNT .)
add_benchmark(through COMMAND sh -c "./tool made.txt" DEPENDS tool COUNT .)
add_benchmark(old_script COMMAND sh ${CMAKE_SOURCE_DIR}/old.sh COUNT .)
add_benchmark(new_script COMMAND sh ${CMAKE_SOURCE_DIR}/new.sh COUNT .)
add_benchmark(alone COMMAND sh ${CMAKE_SOURCE_DIR}/alone.sh COUNT .)
add_benchmark(total SUM "*_script/count")""")
    case.ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    grew = ("changed", 1, 2)
    assert sides(case) == {"set_up": grew, "through": grew, "old_script": grew, "new_script": grew,
                           "alone": ("new", None, 1), "total": ("changed", 2, 4)}, case.figures()


def vendored_harness_and_several_configurations():
    case = released()
    case.write("vendor/CMakeLists.txt", "project(vendor C)\nadd_library(harness harness.c)\n"
               "target_include_directories(harness PUBLIC .)\n")
    case.write("vendor/harness.h", "int once(void);\n")
    case.write("vendor/harness.c", "int once(void) { return 1; }\n")
    case.write("bench.c", printing("once() * LINES", "<lib.h>\n#include <harness.h>"))
    adopt(case, "add_subdirectory(vendor)\n"
                "add_benchmark(lines SOURCES bench.c LINK_LIBRARIES harness lib COUNT .)",
          "Ninja Multi-Config")
    sees_growth(case, "-C", "Release")


def an_edit_to_todays_benchmark_reaches_the_reference():
    case = released()
    case.write("bench.c", printing("lines()"))
    adopt(case, "add_benchmark(lines SOURCES bench.c LINK_LIBRARIES lib COUNT .)")
    sees_growth(case)
    case.write("bench.c", printing("10 * lines()"))
    case.ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    assert sides(case) == {"lines": ("changed", 10, 20)}, sides(case)
    case.ctest(BENCHGATE_AGAINST="HEAD").fails()
    assert sides(case) == {"lines": ("changed", 2, 20)}, sides(case)


run_checks(three_shapes, header_only_library,
           library_that_named_no_headers_and_source_that_is_compiled_directly,
           what_cannot_build_stays_new_beside_the_others,
           renamed_benchmark_runs_the_references_own_file,
           scripts_steps_and_set_ups, vendored_harness_and_several_configurations,
           an_edit_to_todays_benchmark_reaches_the_reference)
