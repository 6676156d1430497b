"""One procedure builds both sides, so they differ by the change alone."""

import json
import os
import tarfile

from adoption import GENERATORS, reasons
from two_commits import (TOOL, files_in, grow, needs_linux, project, run_checks, sees_growth,
                         set_lines, sides)


def built(case, generator, *options):
    case.configure(*options, generator=generator).passes()
    return case


def a_script_finds_the_build_beside_it():
    for generator in GENERATORS:
        for build, way in ("project/build", "../build"), ("out", "../../out"), \
                ("far/away/out", "../../far/away/out"):
            case = project("add_executable(tool tool.c)\nadd_benchmark(lines COUNT . DEPENDS tool "
                           "COMMAND sh ${CMAKE_SOURCE_DIR}/scripts/run.sh)")
            case.build = case.scratch / build
            case.write("scripts/run.sh", f'"$(dirname "$0")/{way}/tool"\n')
            sees_growth(built(grow(case), generator))


def archives(case):
    """Their files are older than any build, as those of a release are."""
    for count in 1, 2:
        case.write("../release/lines.txt", "line\n" * count)
        os.utime(case.scratch / "release/lines.txt", (10**9, 10**9))
        with tarfile.open(case.scratch / f"v{count}.tar", "w") as archive:
            archive.add(case.scratch / "release", "release")


def one_ref_after_another(body, generator):
    case = project(body, "NONE")
    archives(case)
    case.commit("First release")
    case.commit("Nothing")
    case.edit("CMakeLists.txt", "v1.tar", "v2.tar")
    case.commit("Second release")
    case.commit("Nothing again")
    built(case, generator, f"-DARCHIVES={case.scratch}")
    case.ctest(BENCHGATE_AGAINST="HEAD~1").passes()
    sees_growth(case, ref="HEAD~2")
    found = case.benchgate("bisect", "HEAD~3", "HEAD", "--build", case.build, "--json").passes()
    assert found.json()["first_bad"] == case.git("rev-parse", "HEAD~1").stdout.strip()


def an_external_project_is_never_stale():
    for generator in GENERATORS:
        one_ref_after_another("""include(ExternalProject)
file(WRITE ${CMAKE_BINARY_DIR}/Makefile.outer "made.txt: $(FROM)/lines.txt; cp $< $@")
ExternalProject_Add(outer URL ${ARCHIVES}/v1.tar CONFIGURE_COMMAND "" INSTALL_COMMAND ""
                    BUILD_COMMAND make -f ${CMAKE_BINARY_DIR}/Makefile.outer FROM=<SOURCE_DIR>)
add_benchmark(lines COMMAND cat outer-prefix/src/outer-build/made.txt DEPENDS outer COUNT .)""",
                              generator)


def nor_is_a_fetched_archive():
    for generator in GENERATORS:
        one_ref_after_another("""include(FetchContent)
FetchContent_Declare(data URL ${ARCHIVES}/v1.tar)
FetchContent_MakeAvailable(data)
add_custom_command(OUTPUT made.txt DEPENDS ${data_SOURCE_DIR}/lines.txt
                   COMMAND cp ${data_SOURCE_DIR}/lines.txt made.txt)
add_custom_target(made DEPENDS made.txt)
add_benchmark(lines COMMAND cat made.txt DEPENDS made COUNT .)""", generator)


def a_variable_that_was_set_only_while_configuring():
    for generator in GENERATORS:
        case = project(TOOL + """find_package(PkgConfig REQUIRED)
pkg_check_modules(TURBO turbo)
target_compile_options(tool PRIVATE ${TURBO_CFLAGS})""")
        case.edit("tool.c", "#include <stdio.h>", "#include <stdio.h>\n#ifndef TURBO\n"
                                                  "#error no turbo\n#endif")
        case.write("../pc/turbo.pc", "Name: turbo\nDescription: t\nVersion: 1\nCflags: -DTURBO\n")
        grow(case).environment["PKG_CONFIG_PATH"] = str(case.scratch / "pc")
        built(case, generator)
        variable = {"PKG_CONFIG_PATH": case.environment.pop("PKG_CONFIG_PATH")}
        case.ctest(BENCHGATE_AGAINST="HEAD~1").fails().says("only your build has `-DTURBO`")
        assert not case.figures()
        sees_growth(case, **variable)


def both_sides_have_had_the_same_variables():
    case = project('add_benchmark(lines COMMAND seq 1$ENV{DIGIT} COUNT .)', "NONE")
    case.commit("One")
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") + "# Two\n")
    case.commit("Two")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").passes()
    case.ctest(BENCHGATE_AGAINST="HEAD~1", DIGIT="2").passes()
    assert sides(case) == {"lines": ("ok", 12, 12)}, sides(case)


COPIER = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int lines(void);
int main(int count, char** words) {
  const char* names[] = {words[0], __FILE__, DATA};
  for (int i = 0; i < 3; ++i) {
    char* copy = strdup(names[i]);
    for (size_t j = 0; j < strlen(copy) * lines() * count; ++j) puts("line");
    free(copy);
  }
}
"""


def paths_are_equally_long():
    case = project("add_library(lib lib.c)\nadd_compile_definitions(DATA=\"${CMAKE_SOURCE_DIR}\")")
    case.write("lib.c", "int lines(void) { return 1; }\n")
    case.commit("Without the benchmark")
    case.write("copier.c", COPIER)
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") + """
add_benchmark(copier SOURCES copier.c LINK_LIBRARIES lib COUNT . MEASURE allocations size)""")
    case.commit("With it")
    case.ready()
    for ref in "HEAD", "HEAD~1":
        case.ctest(BENCHGATE_AGAINST=ref).passes()
        figures = case.figures()
        assert {"copier/count", "copier/allocated_bytes", "copier/data_bytes"} <= set(figures)
        assert all(each["value"] == each["baseline"] for each in figures.values()), figures


def the_package_registry_is_left_alone():
    for before in "", "cmake_policy(SET CMP0090 OLD)":
        case = grow(project(TOOL + "set(CMAKE_EXPORT_PACKAGE_REGISTRY ON)\nexport(PACKAGE sides)",
                            before=before))
        home = case.scratch / "home"
        home.mkdir()
        case.environment["HOME"] = str(home)
        case.ready()
        entries = files_in(home)
        assert len(entries) == 1, entries
        sees_growth(case)
        assert files_in(home) == entries


@needs_linux
def code_beside_the_repository():
    for way in "..", "../..":
        case = project(f"""include(../flags.cmake)
add_subdirectory({way}/common common)
{TOOL}target_link_libraries(tool common)""", name="nested/project")
        case.write("../flags.cmake", "add_compile_definitions(FLAG)\n")
        case.write("../private/notes.txt", "")
        case.write(f"{way}/common/CMakeLists.txt", "add_library(common common.c)\n")
        case.write(f"{way}/common/common.c", "int common;\n")
        sees_growth(grow(case).ready()).says("common/common.c, which lies outside the repository")
        assert not list(case.slot().rglob("private")), "only the neighbours in use are linked"
        case.ctest(BENCHGATE_AGAINST="HEAD").passes()
        assert case.results()["outcome"] == "inconclusive"
        assert "only_shared_code" in reasons(case, "lines/count")


def a_project_that_moved():
    def move(case, names, folder):
        (case.source / folder).mkdir()
        case.git("mv", *names, folder)

    # With its files, and without them.
    for names, way in (["CMakeLists.txt", "tool.c", "lines.h"], ""), (["CMakeLists.txt"], "../"):
        case = project(TOOL)
        case.commit("At the top")
        set_lines(case, 2)
        move(case, names, "cpp")
        case.edit("cpp/CMakeLists.txt", "tool tool.c", f"tool {way}tool.c")
        case.commit("In a folder")
        case.source /= "cpp"
        sees_growth(case.ready())


def options_that_differ_are_listed():
    case = project('set(N 1 CACHE STRING "")\nadd_benchmark(lines COMMAND seq ${N} COUNT .)',
                   "NONE")
    case.commit("One")
    case.ready("-DN=2")
    sees_growth(case, ref="HEAD", BENCHGATE_REFERENCE_ARGS="-DN=1")
    for report in "report.md", "report.html", "results.json":
        assert "the option N is" in case.report(report), report
    notes = case.results()["notes"]
    assert "the option N is '1' in the reference, and '2' in the candidate" in notes
    for misspelt in "-DM=1", "-D M:STRING=1":
        case.ctest(BENCHGATE_AGAINST="HEAD", BENCHGATE_REFERENCE_ARGS=misspelt).fails().says(
            "sets M, which the reference's project doesn't use")

    # An IDE gives a preset's values, and not its name.
    case.write("CMakePresets.json", json.dumps({"version": 3}))
    case.ctest(BENCHGATE_AGAINST="HEAD").passes().says("CMakePresets.json has changed")
    assert not any("the option" in note for note in case.results()["notes"])


def a_time_stamp_and_a_commit_id_in_definitions():
    case = project(TOOL + """execute_process(COMMAND date +%s%N OUTPUT_VARIABLE now
                OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND git rev-parse HEAD OUTPUT_VARIABLE id OUTPUT_STRIP_TRAILING_WHITESPACE
                WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
target_compile_definitions(tool PRIVATE BUILT_AT=${now} COMMIT="${id}")""")
    sees_growth(grow(case).ready()).says("BUILT_AT is defined with another value")


def the_snapshot_has_the_work_tree_and_the_repository_gains_nothing():
    case = project("add_benchmark(lines COMMAND sh ${CMAKE_SOURCE_DIR}/all.sh COUNT .)", "NONE")
    case.write("all.sh", 'cd "$(dirname "$0")"; cat *.dat\n')
    for name in "edited", "removed", "hidden":
        case.write(f"{name}.dat", "line\n")
    case.commit("Three lines")
    case.git("update-index", "--assume-unchanged", "hidden.dat")
    (case.source / "removed.dat").unlink()
    for name, count in ("edited", 10), ("hidden", 100), ("new", 1000):
        case.write(f"{name}.dat", "line\n" * count)
    before = files_in(case.ready().source)
    case.ctest(BENCHGATE_AGAINST="HEAD").fails()
    assert sides(case) == {"lines": ("changed", 3, 1110)}, sides(case)
    assert files_in(case.source) == before


run_checks(a_script_finds_the_build_beside_it, an_external_project_is_never_stale,
           nor_is_a_fetched_archive, a_variable_that_was_set_only_while_configuring,
           both_sides_have_had_the_same_variables, paths_are_equally_long,
           the_package_registry_is_left_alone, code_beside_the_repository, a_project_that_moved,
           options_that_differ_are_listed, a_time_stamp_and_a_commit_id_in_definitions,
           the_snapshot_has_the_work_tree_and_the_repository_gains_nothing)
