"""MEASURE size reads programs and libraries, runs nothing, and names the symbols that grew."""

import shutil

from harness import skip_if_portable
from two_commits import project, run_checks

skip_if_portable("sizes")

BODY = """
add_library(archive STATIC code.c)
add_library(shared SHARED code.c)
add_benchmark(program SOURCES crash.c code.c MEASURE size)
add_benchmark(of_archive COMMAND archive MEASURE size)
add_benchmark(of_shared COMMAND $<TARGET_FILE:shared> MEASURE size)"""


def sized(*options):
    case = project(BODY)
    del case.environment["BENCHGATE_EXPLAIN"]
    case.write("crash.c", "int main(void) { __builtin_trap(); }\n")
    # Each of these holds its side's path.
    case.write("code.c", "const char table[1000] = {1};\nvolatile int sink;\n"
               "void work(void) { sink = 1; }\n" +
               "".join(f'const char* name{i} = __FILE__ "{i}";\n' for i in range(100)))
    case.commit("Small")
    return case.ready(*options)


def growth_is_named(*options):
    case = sized("-DCMAKE_BUILD_TYPE=Debug", *options)
    case.ctest(BENCHGATE_AGAINST="HEAD").passes()
    assert all(f["value"] == f["baseline"] for f in case.figures().values())
    case.edit("code.c", "[1000]", "[9000]")
    case.edit("code.c", "sink = 1;", "sink = 1;" * 500)
    case.ctest(BENCHGATE_AGAINST="HEAD").fails()
    assert set(case.verdicts().values()) == {"regressed"} and len(case.verdicts()) == 9
    for row in ("program", "of_archive", "of_shared"):
        data, code = (case.figures()[f"{row}/{kind}_bytes"]["causes"] for kind in ("data", "code"))
        assert [(c["function"], round(c["change"])) for c in data] == [("table", 8000)], data
        assert [c["function"] for c in code] == ["work"], code
    assert case.figures()["program/code_bytes"]["causes"][0]["line"] == 3


def cross_build():
    if shutil.which("aarch64-linux-gnu-gcc"):
        growth_is_named("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc")


def debug_information_is_left_out():
    plain, with_debug = sized(), sized("-DCMAKE_C_FLAGS=-g3")
    sizes = []
    for case in (plain, with_debug):
        case.save().passes()
        sizes.append({name: figure["value"] for name, figure in case.figures().items()})
    assert sizes[0] == sizes[1], sizes
    plain.benchgate("measure", "--measure", "size", "--", "./code.c").exits(2).says(
        "holds no machine code")


def a_wrapper_is_not_weighed():
    case = project("""
add_executable(tool tool.c)
add_benchmark(wrapped COMMAND env A=1 $<TARGET_FILE:tool> MEASURE size)
add_benchmark(direct COMMAND $<TARGET_FILE:tool> word MEASURE size)
add_benchmark(matrix MATRIX t=tool COMMAND {t} word MEASURE size)""").ready()
    case.ctest("-R", "wrapped", BENCHGATE_MODE="run").fails().says("env is no target")
    case.ctest("-R", "direct|matrix", BENCHGATE_MODE="run").passes()


def a_table_that_becomes_stored_is_red():
    case = project("add_benchmark(program SOURCES table.c MEASURE size)")
    del case.environment["BENCHGATE_EXPLAIN"]
    case.write("table.c", "char table[1 << 20] = {0};\nint main(void) { return table[9]; }\n")
    case.commit("Zeroed")
    case.edit("table.c", "{0}", "{1}")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").fails()
    assert case.verdicts() == {"program/code_bytes": "ok", "program/data_bytes": "ok",
                               "program/file_bytes": "regressed"}, case.verdicts()
    assert case.figures()["program/file_bytes"]["causes"][0]["function"] == "table"


def reserved_space_hides_no_growth():
    case = project("add_executable(program table.c)\n"
                   "target_link_options(program PRIVATE -T ${CMAKE_SOURCE_DIR}/rest.ld)\n"
                   "add_benchmark(firmware COMMAND program MEASURE size)")
    case.write("rest.ld", "SECTIONS { .heap (NOLOAD) : { . = ALIGN(0x100000); } }\n"
                          "INSERT AFTER .bss;\n")
    case.write("table.c", "char table[1000];\nint main(void) { return table[9]; }\n")
    case.ready().save().passes()
    assert case.figures()["firmware/data_bytes"]["value"] < 10_000, case.figures()
    case.edit("table.c", "[1000]", "[90000]")
    case.ready().ctest().fails().says("REGRESSED firmware/data_bytes")


def an_earlier_method_is_not_compared():
    case = project("add_benchmark(program SOURCES tool.c MEASURE size)").ready()
    case.write("baselines/main.txt", "name data_bytes\nprogram 1000000\n")
    case.ctest().says("don't compare")
    assert case.verdicts()["program/data_bytes"] == "unjudged", case.verdicts()


run_checks(growth_is_named, cross_build, debug_information_is_left_out, a_wrapper_is_not_weighed,
           a_table_that_becomes_stored_is_red, reserved_space_hides_no_growth,
           an_earlier_method_is_not_compared)
