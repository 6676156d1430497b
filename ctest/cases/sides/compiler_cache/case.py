"""With ccache, a file that both sides have is compiled once, and nothing else changes."""

import os
import shutil
from pathlib import Path

from adoption import GENERATORS
from harness import skip
from placed import DIRECT, against_parent, placed
from two_commits import TOOL, grow, needs_linux, project, run_checks, sees_growth

if not shutil.which("ccache"):
    skip("ccache is not installed")

READER = """#include <stdio.h>
int main(void) {
  FILE* own_source = fopen(__FILE__, "r");
  for (int c; (c = getc(own_source)) != EOF;) putchar(c);
  printf("%s\\n", __FILE__);
}
"""


def logging_compiler(case, real="cc"):
    """It writes its arguments to ../calls."""
    case.write("../bin/cc", f'#!/bin/sh\necho "$@" >> {case.scratch}/calls\nexec {real} "$@"\n')
    (case.scratch / "bin/cc").chmod(0o755)
    return f"-DCMAKE_C_COMPILER={case.scratch}/bin/cc"


def calls(case, *words):
    return sum(all(word in line for word in words) for line in case.read("../calls").splitlines())


def compiles_of(case, name):
    return calls(case, name, " -c ") - calls(case, name, " -c ", "-E ")


def each_file_is_compiled_once():
    for generator in GENERATORS:
        case = project(TOOL + "add_subdirectory(deep)\ntarget_link_libraries(tool same)")
        case.write("deep/CMakeLists.txt", "add_library(same same.c)\n")
        case.write("deep/same.c", "int same;\n")
        grow(case).configure(logging_compiler(case), "-DCMAKE_BUILD_TYPE=RelWithDebInfo",
                             generator=generator).passes()
        sees_growth(case)
        assert (compiles_of(case, "same.c"), compiles_of(case, "tool.c")) == (1, 2)
        assert not (case.build / "tool").exists(), "the user's own tree is not built"
        shutil.rmtree(case.slot().parent)
        sees_growth(case)
        assert (compiles_of(case, "same.c"), compiles_of(case, "tool.c")) == (1, 2)


def each_side_keeps_its_own_file_names():
    for compiler in filter(shutil.which, ("gcc", "clang")):
        for generator in GENERATORS:
            case = project("add_subdirectory(deep)")
            case.write("deep/CMakeLists.txt", "add_benchmark(reader SOURCES reader.c COUNT .)\n")
            case.write("deep/reader.c", READER)
            case.commit("Start")
            case.configure(f"-DCMAKE_C_COMPILER={compiler}", generator=generator).passes()
            case.ctest(BENCHGATE_AGAINST="HEAD").passes()
            for side in "ab":
                printed = case.run(case.built_in_slot("deep/reader", side)).stdout
                assert printed == f"{READER}{case.slot(side)}/project/deep/reader.c\n", printed


def a_launcher_of_the_users_stays():
    case = grow(project(TOOL))
    logging_compiler(case, real="")
    case.configure(f"-DCMAKE_C_COMPILER_LAUNCHER={case.scratch}/bin/cc").passes()
    sees_growth(case)
    assert compiles_of(case, "tool.c") == 2 and not (case.build / "benchgate/ccache").exists()


def without_it_a_slow_build_says_what_it_would_save():
    case = grow(project(TOOL + "add_custom_command(TARGET tool POST_BUILD COMMAND sleep 5.1)"))
    programs = case.scratch / "programs"
    programs.mkdir()
    for folder in os.environ["PATH"].split(":"):
        for program in Path(folder).glob("*"):
            if program.name != "ccache" and not (programs / program.name).is_symlink():
                (programs / program.name).symlink_to(program)
    case.environment["PATH"] = str(programs)
    case.configure().passes()
    sees_growth(case).says("install ccache", "would have saved up to")


@needs_linux
def a_library_that_both_sides_have_is_linked_once():
    case = placed("""add_library(same SHARED tool.c)
add_library(unused SHARED tool.c)
add_executable(tool main.c hot.c)
target_link_libraries(tool -Wl,--no-as-needed same -Wl,--as-needed unused)
set_source_files_properties(tool.c PROPERTIES COMPILE_DEFINITIONS main=same)
""" + DIRECT)
    shutil.rmtree(case.build)
    case.configure(logging_compiler(case), "-DCMAKE_BUILD_TYPE=Debug").passes()
    against_parent(case)[0].passes().says("across 28 layouts")
    tools, libraries, unused = (calls(case, "--strip-debug", f"/{name} ")
                                for name in ("tool", "libsame.so", "libunused.so"))
    assert 0 < libraries < 0.7 * tools and unused == 0, (tools, libraries, unused)
    assert case.results()["seconds"]["linking"] > 0


run_checks(each_file_is_compiled_once, each_side_keeps_its_own_file_names,
           a_launcher_of_the_users_stays, without_it_a_slow_build_says_what_it_would_save,
           a_library_that_both_sides_have_is_linked_once)
