"""Code that was renamed, moved or generated since the reference is never taken from today."""

from adoption import COMPILED, HEADER_ONLY, adopt, printing, reasons, released
from two_commits import run_checks, sees_growth, sides


def stays_new(case, cause):
    case.ctest(BENCHGATE_AGAINST="HEAD~1").passes().says(cause)
    assert sides(case) == {"lines": ("new", None, 2)}, sides(case)
    assert "cannot_run_there" in reasons(case, "lines/count"), case.figures()


def renamed_library_keeps_its_flags():
    case = released("add_subdirectory(src)\n")
    case.write("src/CMakeLists.txt", "add_library(lib cost.c)\n"
                                     "target_compile_definitions(lib PRIVATE COST=1)\n")
    case.write("src/cost.c", "int lines(void) { return COST; }\n")
    case.commit("A definition")
    case.write("src/CMakeLists.txt", "add_library(core cost.c)\n"
                                     "target_compile_definitions(core PRIVATE COST=2)\n")
    case.write("bench.c", "int lines(void);\n" + printing("lines()", "<stdlib.h>"))
    sees_growth(adopt(case, "add_benchmark(lines SOURCES bench.c LINK_LIBRARIES core COUNT .)"))


def renamed_program_with_a_moved_source():
    case = released()
    (case.source / "src/tool.c").unlink()
    case.write("app/tool.c", printing("2 + 0 * lines()"))
    case.edit("CMakeLists.txt", "(tool src/", "(cli app/")
    case.edit("CMakeLists.txt", "(tool lib", "(cli lib")
    adopt(case, "add_benchmark(lines COMMAND cli COUNT .)")
    stays_new(case, "app/tool.c seems to be the reference's src/tool.c")
    case.edit("CMakeLists.txt", "COUNT .", "COUNT . WORKLOAD app")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").passes()
    assert sides(case) == {"lines": ("ok", 2, 2)}, sides(case)


def renamed_source_in_a_new_subproject():
    case = released(COMPILED + "add_library(hot src/hot.c)\n")
    text = "".join(f"int cold{i}(void) {{ return 0; }}\n" for i in range(20))
    case.write("src/hot.c", text + "int hot(void) { return 1; }\n")
    case.commit("Hot code")
    (case.source / "src/hot.c").unlink()
    case.write("core/inner.c", text + "int hot(void) { return 2; }\n")
    case.write("core/CMakeLists.txt", "project(core C)\nadd_library(core inner.c)\n")
    case.edit("CMakeLists.txt", "add_library(hot src/hot.c)", "add_subdirectory(core)")
    case.write("bench.c", "int hot(void);\n" + printing("hot() + 0 * lines()"))
    adopt(case, "add_benchmark(lines SOURCES bench.c LINK_LIBRARIES core lib COUNT .)")
    stays_new(case, "core/inner.c seems to be the reference's src/hot.c")


def source_that_was_split_out():
    case = released()
    case.write("src/split.c", "int split(void) { return 2; }\n")
    case.write("bench/bench.c", "int split(void);\n" + printing("split()", '"../include/lib.h"'))
    adopt(case, "target_sources(tool PRIVATE src/split.c)\n"
                "add_benchmark(lines SOURCES bench/bench.c src/split.c COUNT .)")
    stays_new(case, "src/split.c is new, and is also a source of tool")


def header_that_was_split_out_beside_the_benchmark():
    case = released("")
    case.write("include/detail.h", "#define DETAIL 2\n")
    case.write("include/bench.c", printing("DETAIL", '"lib.h"\n#include "detail.h"'))
    stays_new(adopt(case, "add_benchmark(lines SOURCES include/bench.c COUNT .)"), "detail.h")


def code_among_the_data_of_a_definition():
    case = released("")
    case.write("include/words.txt", "")
    case.write("bench.c", printing('LINES * !!fopen(FOLDER "/words.txt", "r")'))
    sees_growth(adopt(case, """
add_benchmark(lines SOURCES bench.c COUNT .)
target_include_directories(lines PRIVATE include)
target_compile_definitions(lines PRIVATE FOLDER="${CMAKE_SOURCE_DIR}/include")"""))


def header_that_is_generated_today():
    case = released(HEADER_ONLY)
    case.write("bench.c", printing("LINES * ONE", "<lib.h>\n#include <one.h>"))
    sees_growth(adopt(case, """
configure_file(include/lib.h made/lib.h)
file(WRITE ${CMAKE_BINARY_DIR}/made/one.h "#define ONE 1")
add_benchmark(lines SOURCES bench.c LINK_LIBRARIES lib COUNT .)
target_include_directories(lines PRIVATE ${CMAKE_BINARY_DIR}/made)"""))


def generated_header_does_not_outlast_its_commit():
    case = released("include_directories(${CMAKE_BINARY_DIR} include)\n"
                    "add_executable(tool tool.c)\n")
    case.write("tool.c", printing("COUNT", "<count.h>"))
    case.write("include/count.h", "#define COUNT 1\n")
    case.commit("By hand")
    (case.source / "include/count.h").unlink()
    adopt(case, 'file(WRITE ${CMAKE_BINARY_DIR}/count.h "#define COUNT 2")\n'
                "add_benchmark(lines COMMAND tool COUNT .)")
    case.ctest(BENCHGATE_AGAINST="HEAD").passes()
    sees_growth(case)


run_checks(renamed_library_keeps_its_flags, renamed_program_with_a_moved_source,
           renamed_source_in_a_new_subproject, source_that_was_split_out,
           header_that_was_split_out_beside_the_benchmark, code_among_the_data_of_a_definition,
           header_that_is_generated_today, generated_header_does_not_outlast_its_commit)
