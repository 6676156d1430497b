"""Under valgrind, each instruction that ran counts once, or the figure is an error."""

import os
import platform

from harness import Case, skip_if_portable
from two_commits import run_checks

skip_if_portable("counts of instructions")

case = Case().ready("-DCMAKE_CXX_FLAGS=-O1")
starts = case.build / "starts"


def measure(*command, **env):
    return case.benchgate("measure", "--measure", "instructions", "--json", "--", *command,
                          BENCHGATE_COUNTER="cachegrind", **env)


def counted(*command, **env):
    return measure(*command, **env).passes().json()["figures"][0]["value"]


work = counted(starts, "none")


def work_counts_once():
    for way, times in {"fork": 1, "system": 1, "exec": 2, "fork-work-exec": 3}.items():
        assert abs(counted(starts, way) / work - times) < 0.05, way


def work_that_cannot_count_once_is_an_error():
    measure(starts, "bare-fork").exits(2).says("without the C library's functions")
    measure(starts, "kill").exits(2).says("was killed before")


def skipped_code_is_not_counted():
    if platform.machine() == "x86_64":
        extra = counted(starts, "skip") - work
        assert abs(extra - 4_000_000) < 1000, extra


def an_unknown_instruction_is_named():
    if platform.machine() == "x86_64":
        measure(starts, "avx512").exits(2).says("AVX-512")
        measure("sh", "-c", '"$0" avx512; true', starts).exits(2).says("AVX-512")


def the_callers_shell_makes_no_difference():
    crowded = {f"VARIABLE_{number}": "x" * 100 for number in range(200)}
    assert counted(starts, "none", LANG="C.UTF-8", TERM="xterm", **crowded) == work
    longer = counted(starts, "none", PATH=os.environ["PATH"] + ":/nowhere" * 300)
    assert abs(longer - work) < 500, (longer, work)


run_checks(work_counts_once, work_that_cannot_count_once_is_an_error, skipped_code_is_not_counted,
           an_unknown_instruction_is_named, the_callers_shell_makes_no_difference)
