"""A bisection measures each program once, names the function, and gets past awkward commits."""

import tarfile

from two_commits import TOOL, needs_linux, project, run_checks, set_lines

ALLOCATING = """#include <stdlib.h>
#include "lines.h"
void* volatile kept;
__attribute__((noinline)) void greedy(void) { for (int i = 0; i < LINES; ++i) kept = malloc(1); }
int main(void) { greedy(); }
"""


def history(case, *lines):
    """A commit for each count of lines. Gives their hashes."""
    commits = []
    for number, count in enumerate(lines):
        set_lines(case, count)
        case.write("README", f"{number}\n")
        case.commit(f"Commit {number}")
        commits.append(case.git("rev-parse", "HEAD").stdout.strip())
    return commits


def bisect(case, commits, *options, **env):
    return case.benchgate("bisect", commits[0], "HEAD", "--build", case.build, *options, **env)


@needs_linux
def an_equal_program_takes_its_verdict():
    case = project('add_executable(tool tool.c)\nadd_benchmark(time COMMAND tool LAYOUTS off '
                   'PARSE "(?<time_ms>[0-9]+) ms")')
    case.write("tool.c", '#include <stdio.h>\n#include "lines.h"\nint main(void) {\n'
               f'fputs("run\\n", fopen("{case.scratch}/runs", "a")); printf("%d ms", LINES); }}\n')
    commits = history(case, *[1] * 6, *[2] * 10)
    found = bisect(case.ready(), commits, "--json", BENCHGATE_SKIP_UNCHANGED="1").passes().json()
    assert found["first_bad"] == commits[6] and len(found["steps"]) == 4, found
    # BAD and the commit that was found are measured. Each step only has its traced runs, or three.
    assert len(case.read("../runs").splitlines()) <= 2 * 18 + 4 * 3


@needs_linux
def it_names_the_function():
    case = project("add_benchmark(heap SOURCES heap.c MEASURE allocations)")
    case.write("heap.c", ALLOCATING)
    commits = history(case, 100, 100, 200, 200)
    case.ready("-DCMAKE_BUILD_TYPE=RelWithDebInfo")
    bisect(case, commits, BENCHGATE_EXPLAIN="1").passes().says(
        f"{case.source}/heap.c:4: note: +100 in greedy")
    found = bisect(case, commits, "--json", BENCHGATE_EXPLAIN="1").passes().json()
    assert found["against_parent"]["figures"][0]["causes"][0]["function"] == "greedy", found


def a_commit_that_hangs():
    case = project(TOOL)
    case.edit("tool.c", "{ for", "{ while (LINES == 0) pause(); for")
    case.edit("tool.c", "#include <stdio.h>", "#include <stdio.h>\n#include <unistd.h>")
    commits = history(case, 1, 1, 0, 1, 2)
    found = bisect(case.ready(), commits, "--json").passes().json()
    assert found["first_bad"] == commits[4] and "timed out" in found["steps"][0]["failure"], found


def a_fetched_library_and_a_build_in_the_tree():
    for build in "build", ".":
        case = project(f"""include(FetchContent)
FetchContent_Declare(dep URL ${{ARCHIVE}})
FetchContent_MakeAvailable(dep)
{TOOL}target_link_libraries(tool dep)""")
        case.write("../dep/CMakeLists.txt", "add_library(dep dep.c)\n")
        case.write("../dep/dep.c", "int dep;\n")
        with tarfile.open(case.scratch / "dep.tar", "w") as archive:
            archive.add(case.scratch / "dep", "dep")
        commits = history(case, 1, 1, 2, 2)
        case.build = case.source / build
        case.ready(f"-DARCHIVE={case.scratch}/dep.tar")
        assert bisect(case, commits, "--json").passes().json()["first_bad"] == commits[2]


run_checks(an_equal_program_takes_its_verdict, it_names_the_function, a_commit_that_hangs,
           a_fetched_library_and_a_build_in_the_tree)
