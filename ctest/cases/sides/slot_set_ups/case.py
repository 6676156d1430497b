"""Ways of arranging a project that a slot must follow."""

import shutil
import sys

from adoption import printing
from two_commits import TOOL, grow, needs_linux, project, run_checks, sees_growth, set_lines, sides


def packages_that_git_neither_tracks_nor_ignores():
    case = grow(project(f"""{TOOL}find_library(DEP dep REQUIRED)
target_link_libraries(tool ${{DEP}})
add_benchmark(script COMMAND python3 -m show ${{CMAKE_SOURCE_DIR}}/lines.txt COUNT .)"""))
    case.run(sys.executable, "-m", "venv", "--without-pip", "venv").passes()
    (next(case.source.glob("venv/lib/*/site-packages")) / "show.py").write_text(
        "import sys\nprint(open(sys.argv[1]).read())\n")
    case.write("deps/lib/dep.c", "int dep;\n")
    case.run("cc", "-shared", "deps/lib/dep.c", "-o", "deps/lib/libdep.so").passes()
    case.environment["PATH"] = f"{case.source}/venv/bin:{case.environment['PATH']}"
    sees_growth(case.ready(f"-DCMAKE_LIBRARY_PATH={case.source}/deps/lib"))


def programs_beside_the_repository():
    case = project("set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/../bin)\n" + TOOL)
    sees_growth(grow(case).ready())
    assert case.run("../bin/tool").stdout == "line\nline\n"


@needs_linux
def a_header_that_both_builds_write_outside():
    case = project(f"configure_file(lines.h ${{CMAKE_BINARY_DIR}}/../made/made.h)\n{TOOL}"
                   "target_include_directories(tool PRIVATE ${CMAKE_BINARY_DIR}/../made)")
    case.edit("tool.c", "lines.h", "made.h")
    grow(case).ready()
    for _ in range(2):
        case.ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(f"write {case.scratch}/made/made.h")
        assert case.read("../made/made.h") == "#define LINES 2\n"


def headers_beside_the_repository():
    case = project(TOOL + "target_include_directories(tool PRIVATE ../common)")
    case.write("../common/common.h", "")
    case.edit("tool.c", "#include <stdio.h>", "#include <stdio.h>\n#include <common.h>")
    sees_growth(grow(case).ready())


def a_target_that_is_named_after_its_folder():
    sees_growth(grow(project("""get_filename_component(name ${CMAKE_SOURCE_DIR} NAME)
add_executable(${name} tool.c)
add_benchmark(lines COMMAND ${name} COUNT .)""")).ready())


def a_precompiled_header_hides_no_change():
    for generator in "Ninja", "Unix Makefiles":
        case = project("""add_benchmark(lines SOURCES driver.c COUNT .)
target_precompile_headers(lines PRIVATE lines.h)""", name="a project")
        for work, lines in (10, 1), (5, 2):
            case.write("driver.c", printing(f"{work} * LINES", "<stdlib.h>"))
            set_lines(case, lines)
            case.commit(f"{work} times {lines}")
        case.configure(generator=generator).passes()
        case.ctest(BENCHGATE_AGAINST="HEAD~1").passes()
        assert sides(case) == {"lines": ("unjudged", 10, 10)}, sides(case)


def a_file_that_only_the_assembler_reads():
    case = project(TOOL + 'target_compile_definitions(tool PRIVATE TOP="${CMAKE_SOURCE_DIR}")')
    case.write("tool.c", r"""#include <stdio.h>
__asm__(".data\ntext: .incbin \"" TOP "/lines.txt\"\n.byte 0\n.text");
extern char text[];
int main(void) { fputs(text, stdout); }
""")
    case.commit("One line")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").passes()
    set_lines(case, 2)
    sees_growth(case, ref="HEAD")


def a_link_that_leads_to_another_header():
    case = project(TOOL)
    (case.source / "lines.h").rename(case.source / "one.h")
    case.write("two.h", "#define LINES 2\n")
    case.run("ln", "-s", "one.h", "lines.h").passes()
    case.commit("One line")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").passes()
    case.run("ln", "-sf", "two.h", "lines.h").passes()
    sees_growth(case, ref="HEAD")


def a_new_tag():
    case = grow(project(TOOL + """execute_process(COMMAND git describe --tags --abbrev=0
  OUTPUT_VARIABLE tag OUTPUT_STRIP_TRAILING_WHITESPACE WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
target_compile_options(tool PRIVATE -frandom-seed=${tag})"""))
    for tag, commit in ("1.0", "HEAD~1"), ("1.1", "HEAD"):
        case.git("tag", tag, commit)
        sees_growth(case.ready())


def a_download_outlasts_an_edit():
    case = project(f"""include(FetchContent)
FetchContent_Declare(dep GIT_REPOSITORY ${{REMOTE}} GIT_TAG ${{PIN}})
FetchContent_MakeAvailable(dep)
{TOOL}""")
    remote = case.scratch / "remote"
    case.git("init", remote)
    case.git("-C", remote, "commit", "--allow-empty", "--message=Start")
    pin = case.git("-C", remote, "rev-parse", "HEAD").stdout.strip()
    sees_growth(grow(case).ready(f"-DREMOTE={remote}", f"-DPIN={pin}"))
    shutil.rmtree(remote)
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") + "# A remark.\n")
    sees_growth(case)


def what_a_commit_wrote_into_a_download_does_not():
    case = project("""include(FetchContent)
FetchContent_Declare(dep GIT_REPOSITORY ${REMOTE} GIT_TAG pin)
FetchContent_MakeAvailable(dep)
configure_file(lines.txt ${dep_SOURCE_DIR}/lines.txt COPYONLY)
add_benchmark(lines COMMAND cat ${dep_SOURCE_DIR}/lines.txt COUNT .)""", "NONE")
    remote = case.scratch / "remote"
    case.git("init", remote)
    (remote / "lines.txt").write_text("line\nline\n")
    for words in ("add", "."), ("commit", "--message=Start"), ("tag", "pin"):
        case.git("-C", remote, *words)
    case.commit("Overwrite its file")
    case.ready(f"-DREMOTE={remote}").ctest(BENCHGATE_AGAINST="HEAD").passes()
    case.edit("CMakeLists.txt", "configure_file", "# configure_file")
    sees_growth(case, ref="HEAD")


run_checks(packages_that_git_neither_tracks_nor_ignores, programs_beside_the_repository,
           a_header_that_both_builds_write_outside, headers_beside_the_repository,
           a_target_that_is_named_after_its_folder, a_precompiled_header_hides_no_change,
           a_file_that_only_the_assembler_reads, a_link_that_leads_to_another_header, a_new_tag,
           a_download_outlasts_an_edit,
           what_a_commit_wrote_into_a_download_does_not)
