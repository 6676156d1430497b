"""Whatever a benchmark depends on, a change to it is never answered `unchanged`.

Each seed makes a history that changes every kind of thing once, in random order and by random
amounts, with changes that touch nothing in between."""

import random
import sys

from harness import skip_if_portable
from two_commits import project

skip_if_portable("footprints")

BODY = """set(LEVEL {option} CACHE STRING "")
add_library(static static.c)
add_library(shared SHARED shared.c)
add_library(plug MODULE plug.c)
add_library(rare MODULE rare.c)
add_executable(tool main.c)
target_link_libraries(tool static shared ${{CMAKE_DL_LIBS}})
target_compile_definitions(tool PRIVATE LEVEL=${{LEVEL}})
target_link_options(tool PRIVATE LINKER:-z,stack-size={link_option}0000)
add_custom_command(OUTPUT made.txt DEPENDS table.in
                   COMMAND cp ${{CMAKE_SOURCE_DIR}}/table.in made.txt)
add_custom_target(made DEPENDS made.txt)
add_benchmark(work COMMAND sh ${{CMAKE_SOURCE_DIR}}/run.sh {{reps}} {argument}
  ENVIRONMENT MODE={environment} INPUT {text} INPUT_FILE input.txt DEPENDS tool plug rare made
  SETUP cp ${{CMAKE_SOURCE_DIR}}/set_up.in set_up.txt
  PREPARE cp ${{CMAKE_SOURCE_DIR}}/prepare.in prepared.txt MEASURE peak_memory TOLERANCE 1000%)"""
MAIN = """#include <dlfcn.h>
#include "value.h"
extern int in_static, in_shared;
int main(void) {{
  return !dlopen("./libplug.so", RTLD_NOW) || in_static + in_shared < LEVEL * -VALUE - {};
}}
"""
SCRIPT = """top=$(dirname "$0")
./tool && cat made.txt set_up.txt prepared.txt "$top/data/unnamed.bin" "$top/link"
ls "$top/listed"
[ ! -e "$top/switch" ] || echo on
[ "$1" -lt 2 ] || cat "$top/pages/$1.page"
cat "$top/pages/1.page"
echo {}
"""


def kinds_of_change(case):
    top = case.read("CMakeLists.txt")
    declared = dict.fromkeys(["option", "link_option", "argument", "environment", "text"], 1)

    def declare(name):
        def change(number):
            declared[name] = number
            case.write("CMakeLists.txt", top + BODY.format(**declared))
        return change

    def write(name, text="{}\n"):
        return lambda number: case.write(name, text.format(number))

    def point_link(number):
        (case.source / "link").unlink(missing_ok=True)
        (case.source / "link").symlink_to("data/one.txt" if number == 1 else "data/two.txt")

    def add(name):
        return lambda number: number > 1 and case.write(name, "")

    return {**{name: declare(name) for name in declared},
            **{name: write(name, f"int in_{name[:-2]} = {{}};\n")
               for name in ("static.c", "shared.c", "plug.c", "rare.c")},
            **{name: write(name) for name in ("table.in", "set_up.in", "prepare.in", "input.txt",
                                              "data/unnamed.bin", "pages/2.page")},
            "source": write("main.c", MAIN), "header": write("value.h", "#define VALUE {}\n"),
            "script": write("run.sh", SCRIPT), "link": point_link, "listed": add("listed/new"),
            "tested for": add("switch")}


def visit(seed):
    dice = random.Random(seed)
    case = project("")
    del case.environment["BENCHGATE_SKIP_UNCHANGED"]
    kinds = kinds_of_change(case)
    for name in "data/one.txt", "data/two.txt", "listed/old", "pages/1.page":
        case.write(name, name)
    for change in kinds.values():
        change(1)
    case.commit("Start")
    harmless = {"README": lambda number: case.write("README", f"{number}\n"),
                "remark": lambda number: case.write("main.c",
                                                    f"// {number}\n" + case.read("main.c"))}
    steps = [*kinds.items(), *harmless.items(), *harmless.items()]
    dice.shuffle(steps)
    for name, change in steps:
        change(dice.randrange(2, 1000))
        case.commit(name)
        case.configure("-ULEVEL", "-DCMAKE_BUILD_TYPE=Debug").passes()
        ran = case.ctest(BENCHGATE_AGAINST="HEAD~1").passes()
        figure = case.figures()["work/peak_kib"]
        assert figure.get("unchanged", False) == (name in harmless), (seed, name, ran.output)


for each in map(int, sys.argv[1:] or ["1"]):
    visit(each)
