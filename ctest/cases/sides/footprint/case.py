"""One traced run of each side tells whether the two mixed."""

import os
import socket
import sys

from two_commits import TOOL, grow, needs_linux, project, run_checks, sees_growth, sides

LOADER = """#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  char name[4096];
  snprintf(name, sizeof name, "%s/libcode.so", getenv("HOME"));
  ((int (*)(void))dlsym(dlopen(name, RTLD_NOW), "work"))();
}
"""


def refuses(case, *words, ref="HEAD~1", chosen=".", **env):
    case.ctest("-R", chosen, BENCHGATE_AGAINST=ref, **env).fails()
    figure = case.figures()["lines/count"]
    assert figure["verdict"] == "error" and all(word in figure["note"] for word in words), figure


@needs_linux
def a_plug_in_that_the_build_copies_to_the_home_folder():
    case = project("""add_library(code MODULE tool.c)
target_compile_definitions(code PRIVATE main=work)
add_custom_command(TARGET code POST_BUILD COMMAND cp $<TARGET_FILE:code> $ENV{HOME})
add_benchmark(lines SOURCES loader.c LINK_LIBRARIES ${CMAKE_DL_LIBS} DEPENDS code COUNT .)""")
    case.write("loader.c", LOADER)
    home = case.scratch / "home"
    home.mkdir()
    case.environment["HOME"] = str(home)
    grow(case).ready()
    # The second time, only the reference has anything to build.
    for ref in "HEAD", "HEAD~1":
        refuses(case, f"{home}/libcode.so, which a build wrote", ref=ref)
        assert case.run(case.build / "lines").stdout == "line\nline\n"


@needs_linux
def set_ups_that_write_one_file():
    for declaration in "add_benchmark_suite(main {0})\nadd_benchmark(lines {1})", \
            "add_benchmark(lines {0} {1})":
        case = grow(project(declaration.format("SETUP cp ${CMAKE_SOURCE_DIR}/lines.txt ${FILE}",
                                               "COMMAND cat ${FILE} COUNT ."), "NONE"))
        (case.scratch / "data").touch()
        refuses(case.ready(f"-DFILE={case.scratch}/data"), f"{case.scratch}/data, which a SETUP")


@needs_linux
def a_step_that_leaves_one_file_for_a_later_one():
    for reading in "COMMAND cat ${FILE}", "SETUP cp ${FILE} own COMMAND cat own":
        case = grow(project("""
add_benchmark(pack COMMAND cp -v ${CMAKE_SOURCE_DIR}/lines.txt ${FILE} COUNT .)
add_benchmark(between COMMAND echo done COUNT . DEPENDS pack)
""" f"add_benchmark(lines {reading} COUNT . DEPENDS between)", "NONE"))
        case.ready(f"-DFILE={case.scratch}/data")
        for chosen in ".", "lines":
            refuses(case, f"{case.scratch}/data, which a benchmark in DEPENDS", chosen=chosen)


def steps_may_share_a_tools_state():
    case = grow(project("""
set(command sh -c "cat $0 ~/.state && : > ~/.state" ${CMAKE_SOURCE_DIR}/lines.txt)
add_benchmark(first COMMAND ${command} COUNT .)
add_benchmark(lines COMMAND ${command} COUNT . DEPENDS first)""", "NONE"))
    case.write("../home/.state", "")
    sees_growth(case.ready(), HOME=case.scratch / "home")


def a_file_that_could_have_been_written_may_be_shared():
    case = grow(project("""
set(command sh -c "cat - $0 <> $1" ${CMAKE_SOURCE_DIR}/lines.txt ${FILE})
add_benchmark(scan COMMAND ${command} COUNT .)
add_benchmark(lines SETUP ${command} COMMAND ${command} COUNT . DEPENDS scan)""", "NONE"))
    (case.scratch / "data").touch()
    sees_growth(case.ready(f"-DFILE={case.scratch}/data"))


def set_ups_may_share_a_tools_lock():
    case = grow(project("""
add_benchmark(lines SETUP sh -c "echo $$ > ~/.tool/lock" COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt
              COUNT .)""", "NONE"))
    (case.scratch / "home/.tool").mkdir(parents=True)
    sees_growth(case.ready(), HOME=case.scratch / "home")


def serving(port, in_suite=True):
    server = f"{sys.executable} ${{CMAKE_SOURCE_DIR}}/server.py"
    fixtures = (f"SETUP {server} serve {port} ${{CMAKE_SOURCE_DIR}}/lines.txt "
                f"TEARDOWN {server} stop {port}")
    asking = f'COMMAND sh -c "{server} ask $PORT" ENVIRONMENT PORT={port} COUNT .'
    return project(f"add_benchmark_suite(main {fixtures})\nadd_benchmark(lines {asking})"
                   if in_suite else f"add_benchmark(lines {fixtures} {asking})", "NONE")


@needs_linux
def servers_on_one_port():
    for in_suite in True, False:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        refuses(grow(serving(port, in_suite)).ready(), f"port {port}", "{port}")


def a_port_for_each_side():
    for in_suite in True, False:
        case = grow(serving("{port}", in_suite)).ready()
        sees_growth(case)
        case.ctest(BENCHGATE_MODE="run").passes()
        assert sides(case)["lines"][2] == 2


@needs_linux
def what_a_server_reads_later_counts():
    case = serving("{port}")
    case.edit("server.py", "files[0]", repr(f"{case.source}/lines.txt"))
    refuses(grow(case).ready(), f"{case.source}/lines.txt, which is your version")


@needs_linux
def an_installed_release_on_the_path():
    case = grow(project("""add_executable(tool tool.c)
add_benchmark(lines COMMAND sh -c tool DEPENDS tool COUNT .)
add_benchmark(peer COMMAND sh -c ${PEER} COUNT .)"""))
    installed = case.scratch / "bin"
    installed.mkdir()
    case.run("cc", "tool.c", "-o", installed / "tool-1.0").passes()
    (installed / "tool").symlink_to("tool-1.0")
    path = f"{installed}:{os.environ['PATH']}"
    refuses(case.ready("-DPEER=true"), f"finds {installed}/tool,", PATH=path)
    case.ready(f"-DPEER={installed}/tool").ctest("-R", "peer", BENCHGATE_AGAINST="HEAD~1").passes()
    assert sides(case) == {"peer": ("ok", 2, 2)}, "one that is named in full is meant"


@needs_linux
def an_installed_library():
    case = grow(project(TOOL + """add_library(code SHARED tool.c)
target_compile_definitions(code PRIVATE main=work)
set_target_properties(code PROPERTIES SOVERSION 2)"""))
    installed = case.scratch / "lib"
    installed.mkdir()
    case.run("cc", "-shared", "-fPIC", "-Dmain=work", "tool.c", "-o", installed / "libcode.so.1")
    case.edit("CMakeLists.txt", "COMMAND tool", "COMMAND tool ENVIRONMENT LD_PRELOAD=libcode.so.1")
    case.commit("Load it")
    refuses(case.ready(), f"finds {installed}/libcode.so.1,", ref="HEAD", LD_LIBRARY_PATH=installed)


@needs_linux
def a_library_that_an_outside_tool_needs():
    case = project("""add_library(code SHARED tool.c)
add_benchmark(another COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt COUNT . DEPENDS code)
add_benchmark(lines COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt PREPARE ${OTHER} COUNT . ${NEEDS})""")
    outside = case.scratch / "outside"
    outside.mkdir()
    case.run("cc", "-shared", "-fPIC", "tool.c", "-o", outside / "libcode.so").passes()
    case.run("cc", f"-L{outside}", f"-Wl,-rpath,{outside}", "-lcode", "-o",
             outside / "other").passes()
    sees_growth(grow(case).ready(f"-DOTHER={outside}/other"))
    for needs in "DEPENDS;code", f"ENVIRONMENT;LD_LIBRARY_PATH={case.build}/lib":
        refuses(case.ready(f"-DNEEDS={needs}"), f"finds {outside}/libcode.so,")


@needs_linux
def a_source_that_is_compiled_from_the_work_tree():
    case = project(TOOL)
    case.edit("tool.c", '"lines.h"', f'"{case.source}/lines.h"')
    grow(case).ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(
        f"the reference compiles {case.source}/lines.h,")


run_checks(a_plug_in_that_the_build_copies_to_the_home_folder, set_ups_that_write_one_file,
           a_step_that_leaves_one_file_for_a_later_one, set_ups_may_share_a_tools_lock,
           a_file_that_could_have_been_written_may_be_shared, steps_may_share_a_tools_state,
           servers_on_one_port, a_port_for_each_side, what_a_server_reads_later_counts,
           an_installed_release_on_the_path, an_installed_library,
           a_library_that_an_outside_tool_needs,
           a_source_that_is_compiled_from_the_work_tree)
