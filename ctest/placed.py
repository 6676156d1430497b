"""For the cases about layouts: a program that reports a time made up from where its code lies."""

from typing import Any

from harness import Case
from two_commits import project

REPORTS = 'PARSE "(?<time_ms>[0-9]+) ms"'
PROGRAM = "add_executable(tool main.c hot.c)\n"
DIRECT = f"add_benchmark(place COMMAND tool {REPORTS})\n"

MAIN = """#include <stdio.h>
int hot(void);
int main(void) { printf("%d ms\\n", hot()); }
"""


def hot(shift: int, work: int = 1, slow: int = 0, attribute: str = "") -> str:
    """Of the four 16-byte positions in a cache line, the one numbered `slow` takes five times as
    long. `shift` moves the function on by so many."""
    return f"""#include <stdint.h>
__asm__(".text\\n.balign 16\\n.skip {64 + 16 * shift}\\n");
__attribute__((aligned(16))) {attribute} static int here(void) {{ return 0; }}
int hot(void) {{ return {work} * ((uintptr_t)here / 16 % 4 == {slow} ? 50 : 10); }}
"""


def placed(body: str, *options: str, generator: str = "Ninja", name: str = "project") -> Case:
    """Its last commit does nothing but move the function into the slow position."""
    case = project(body, name=name)
    case.write("main.c", MAIN)
    case.write("hot.c", hot(0))
    case.write("run.sh", '#!/bin/sh\nexec "${1:-./tool}"\n')
    case.write("fixed.sh.in", '#!/bin/sh\nexec "@CMAKE_BINARY_DIR@/tool"\n')
    case.configure("-DCMAKE_BUILD_TYPE=Debug", *options, generator=generator).passes()
    for shift in range(4):
        case.write("hot.c", hot(shift))
        case.make().passes()
        tool = next(path for path in case.build.rglob("tool") if path.is_file())
        if case.run(tool).passes().stdout == "50 ms\n":
            case.write("hot.c", hot(shift + 1))
            case.commit("Fast")
            case.write("hot.c", hot(shift))
            case.commit("Slow by its position")
            case.make().passes()
            return case
    raise AssertionError("no shift gave the slow position")


def against_parent(case: Case, *flags: str, **env: Any) -> tuple[Any, Any]:
    """The run, and the figure of its last benchmark."""
    ran = case.ctest("-C", "Debug", *flags, BENCHGATE_AGAINST="HEAD~1", **env)
    assert case.results()["figures"], ran.output
    return ran, case.results()["figures"][-1]


def passes_across_layouts(case: Case) -> None:
    ran, figure = against_parent(case)
    ran.passes().says("+400.0% as linked, +0.0% across 28 layouts")
    assert figure["verdict"] == "ok", figure
    assert (figure["paired"]["layouts"], figure["paired"]["as_linked"]) == (28, 4), figure
