"""A slot equals a clean build of its tree, whatever it held before.

Each seed makes a random history. Its commits are visited in random order on both sides."""

import random
import shutil
import sys

from two_commits import project

BODY = """set(LEVEL {level} CACHE STRING "")
file(GLOB parts CONFIGURE_DEPENDS parts/*.c)
file(STRINGS version.txt version)
add_custom_command(OUTPUT made.c DEPENDS make.sh VERBATIM
                   COMMAND sh ${{CMAKE_SOURCE_DIR}}/make.sh ${{CMAKE_SOURCE_DIR}}/table.txt)
include(ExternalProject)
ExternalProject_Add(outer SOURCE_DIR ${{CMAKE_SOURCE_DIR}}/outer INSTALL_COMMAND ""
                    CONFIGURE_COMMAND "" BUILD_COMMAND ${{CMAKE_C_COMPILER}} -c <SOURCE_DIR>/outer.c
                    BINARY_DIR outer BUILD_BYPRODUCTS outer/outer.o)
add_executable(tool main.c made.c ${{parts}})
add_dependencies(tool outer)
target_include_directories(tool PRIVATE first second)
target_compile_definitions(tool PRIVATE LEVEL=${{LEVEL}} VERSION=${{version}})
target_link_libraries(tool ${{CMAKE_BINARY_DIR}}/outer/outer.o)
target_link_options(tool PRIVATE -s)
add_benchmark(lines COMMAND tool COUNT . REPORT_ONLY *)"""
MAIN = """#include <stdio.h>
#include <value.h>
#include "outer/both.h"
extern int made, outer;
int main(void) {
  printf("%%d %%d %%d %%d %%d %%d %d\\n", LEVEL, VERSION, VALUE, BOTH, made, outer);
}
"""


def changes(case, top):
    """Each takes a number that no earlier one had. The project declares few of these inputs."""
    def toggle(name, text):
        if (case.source / name).exists():
            (case.source / name).unlink()
        else:
            case.write(name, text)

    return [
        lambda n: case.write("main.c", MAIN % n),
        lambda n: case.write("second/value.h", f"#define VALUE {n}\n"),
        lambda n: case.write("table.txt", f"{n}\n"),
        lambda n: case.write("version.txt", f"{n}\n"),
        lambda n: case.write("outer/outer.c", f'#include "both.h"\nint outer = BOTH + {n};\n'),
        lambda n: case.write("outer/both.h", f"#define BOTH {n}\n"),
        lambda n: case.write("README", f"{n}\n"),
        lambda n: case.write("CMakeLists.txt", top + BODY.format(level=n)),
        lambda n: toggle("first/value.h", f"#define VALUE {n}\n"),
        lambda n: toggle(f"parts/part{n % 2}.c", f"int part{n % 2} = {n};\n"),
    ]


def clean_program(case, commit, generator):
    source, build = case.scratch / "clean", case.scratch / "clean-build"
    case.git("clone", "--quiet", ".", source)
    case.git("-C", source, "checkout", "--quiet", commit)
    case.configure("-S", source, "-B", build, generator=generator).passes()
    case.run("cmake", "--build", build).passes()
    program = (build / "tool").read_bytes()
    for folder in source, build:
        shutil.rmtree(folder)
    return program


def visit(seed, generator):
    dice = random.Random(seed)
    case = project("")
    kinds = changes(case, case.read("CMakeLists.txt"))
    case.write("make.sh", 'echo "int made = $(cat "$1");" > made.c\n')
    for change in kinds[:-2]:
        change(0)
    commits = []
    for number, change in enumerate([None, *dice.sample(kinds, len(kinds))]):
        if change:
            change(number)
        case.commit(f"Change {number}")
        commits.append(case.git("rev-parse", "HEAD").stdout.strip())
    clean = {commit: clean_program(case, commit, generator) for commit in commits}
    assert len(set(clean.values())) >= len(commits) - 2, "all but the README and a hidden header"

    # Neighbours differ by one change, which nothing else then covers up.
    at = dice.randrange(len(commits))
    order = dice.sample(commits, len(commits))
    for reference in commits[at:] + commits[:at]:
        candidate = order.pop()
        case.git("checkout", "--quiet", candidate)
        case.configure("-ULEVEL", generator=generator).passes()
        case.ctest(BENCHGATE_AGAINST=reference).passes()
        for side, commit in ("a", reference), ("b", candidate):
            assert case.built_in_slot("tool", side).read_bytes() == clean[commit], \
                f"seed {seed}: slot {side} is not a clean build of change {commits.index(commit)}"


for each in map(int, sys.argv[1:] or ["1", "2"]):
    visit(each, ["Unix Makefiles", "Ninja"][each % 2])
