"""What the cases about the reference share: a project whose count goes from 1 to 2."""

import functools
import sys
import traceback
from pathlib import Path
from typing import Any, Callable

from harness import IS_PORTABLE, Case, Ran

TOOL = "add_executable(tool tool.c)\nadd_benchmark(lines COMMAND tool COUNT .)\n"


def project(body: str, languages: str = "C", before: str = "", name: str = "project") -> Case:
    """`lines.h` and `lines.txt` hold the count, and `tool.c` prints that many lines."""
    case = Case(name)
    case.write("CMakeLists.txt",
               f"cmake_minimum_required(VERSION 3.22)\n{before}\nproject(sides {languages})\n"
               f"find_package(Benchgate REQUIRED)\nenable_testing()\n{body}\n")
    case.write("tool.c", '#include <stdio.h>\n#include "lines.h"\n'
                         'int main(void) { for (int i = 0; i < LINES; ++i) puts("line"); }\n')
    set_lines(case, 1)
    return case


def set_lines(case: Case, count: int) -> None:
    case.write("lines.h", f"#define LINES {count}\n")
    case.write("lines.txt", "line\n" * count)


def grow(case: Case) -> Case:
    """Commits the project, and then a second line."""
    case.commit("One line")
    set_lines(case, 2)
    case.commit("Two lines")
    return case


def sides(case: Case) -> dict[str, tuple[Any, ...]]:
    """Each row's verdict, and the reference's and the candidate's value."""
    return {figure["row"]: (figure["verdict"], figure.get("baseline"), figure.get("value"))
            for figure in case.figures().values()}


def sees_growth(case: Case, *flags: str, ref: Any = "HEAD~1", **env: Any) -> Ran:
    """Every figure must go from 1 to 2."""
    ran = case.ctest(*flags, BENCHGATE_AGAINST=ref, **env).fails()
    assert set(sides(case).values()) == {("changed", 1, 2)}, f"{sides(case)}\n{ran.output}"
    return ran


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def needs_linux(check: Callable[[], None]) -> Callable[[], None]:
    """Marks a check of something that the portable back end does without."""
    return functools.wraps(check)(lambda: None) if IS_PORTABLE else check


def run_checks(*checks: Callable[[], None]) -> None:
    """Runs them all, or those named on the command line, even after one has failed."""
    unknown = set(sys.argv[1:]) - {check.__name__ for check in checks}
    assert not unknown, f"there is no check {' '.join(sorted(unknown))}"
    failed = []
    for check in checks:
        try:
            if check.__name__ in (sys.argv[1:] or [check.__name__]):
                check()
        except (AssertionError, OSError, KeyError, ValueError):
            traceback.print_exc()
            failed.append(check.__name__)
    assert not failed, f"failed: {' '.join(failed)}"
