"""Paths in the environment, and in a reported row's name, are each side's own."""

import os
import shutil

from two_commits import grow, project, run_checks, sees_growth, set_lines, sides

case = project("""add_library(code SHARED tool.c)
target_compile_definitions(code PRIVATE main=work)
add_executable(caller caller.c)
target_link_libraries(caller code)
add_executable(tool tool.c)
add_benchmark(library COMMAND caller COUNT .)
add_benchmark(script COMMAND sh -c "tool" DEPENDS tool COUNT .)
add_benchmark(variable COMMAND sh -c "cat \\"$DATA\\"" COUNT .)
add_benchmark(hyperfine COMMAND hyperfine -N --runs 2 --export-json out.json
              "$<TARGET_FILE:tool> ${CMAKE_SOURCE_DIR}/lines.txt"
              FORMAT hyperfine OUTPUT_FILE out.json TOLERANCE 5000% MAX_TIME 5s)""")
case.write("caller.c", "int work(void);\nint main(void) { work(); }\n")
grow(case).ready()
link = case.scratch / "link"
link.symlink_to(case.build)


def inherited():
    sees_growth(case, "-E", "hyperfine", LD_LIBRARY_PATH=f"/nowhere:{case.build}/",
                PATH=f"{link}:{os.environ['PATH']}", DATA=case.source / "lines.txt")


def given_to_benchgate():
    sees_growth(case, "-R", "library|variable",
                BENCHGATE_ENV=f"LD_PRELOAD={case.build}/libcode.so DATA={case.source}/lines.txt")


def against_a_build_directory():
    other = project("")
    shutil.copytree(case.source, other.source, dirs_exist_ok=True)
    set_lines(other, 1)
    other.ready()
    sees_growth(case, "-R", "library|variable", ref=other.build, LD_LIBRARY_PATH=case.build,
                DATA=case.source / "lines.txt")


def in_the_name_of_a_row():
    case.ctest("-R", "hyperfine", BENCHGATE_AGAINST="HEAD~1").passes()
    (row, (_, before, after)), = sides(case).items()
    assert row.endswith(f"{case.build}/tool {case.source}/lines.txt") and before and after, row


run_checks(inherited, given_to_benchgate, against_a_build_directory,
           *[in_the_name_of_a_row] if shutil.which("hyperfine") else [])
