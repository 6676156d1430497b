"""The targets that take programs or settings of their own. Half of each is beside a neighbour."""

import random
import statistics
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Optional

from programs import INNOCENT_CHANGES, PROGRAMS, Program, Version
from project import Benchgate, Project, Verdict, run
from scores import count, median_seconds, print_heading, print_row

Change = Callable[[Version], Version]


def named(name: str) -> Program:
    return next(program for program in PROGRAMS if program.name == name)


def more_work(share: float) -> Change:
    return lambda version: version.with_more_work(share)


def stalling(version: Version) -> Version:
    return replace(version, program=replace(version.program, macros="#define STALL 5\n"))


class Targets:
    def __init__(self, scratch: Path, benchgate: Benchgate, dice: random.Random) -> None:
        self.scratch, self.benchgate, self.dice = scratch, benchgate, dice
        self.projects = 0
        run("c++", "-O2", Path(__file__).with_name("neighbour.cpp"), "-o", scratch / "neighbour")
        print_heading("Other targets", "", "ms a run", "red", "`unjudged`", "median s", "mean s")

    def quiet_then_busy(self, commits: int) -> Iterator[int]:
        yield from range(commits // 2)
        with subprocess.Popen([self.scratch / "neighbour"]) as neighbour:
            try:
                yield from range(commits // 2, commits)
            finally:
                neighbour.kill()

    def score(self, title: str, programs: list[Program], commits: int,
              guilt: Optional[Change] = None) -> None:
        """Each commit adds an innocent change to the last, and `guilt` to what is compared."""
        self.projects += 1
        project = Project(self.scratch / f"target-{self.projects}", self.benchgate)
        versions = project.calibrated(programs)
        reference = project.commit(versions)
        verdicts: list[Verdict] = []
        for _ in self.quiet_then_busy(commits):
            versions = [version.after(self.dice.choice(INNOCENT_CHANGES), self.dice)
                        for version in versions]
            project.commit([guilt(version) if guilt else version for version in versions])
            verdicts += project.gate(reference)
        print_row(title, f"{statistics.median(verdict.run_ms for verdict in verdicts):.3g}",
                  count(verdicts, "regressed"), count(verdicts, "unjudged"),
                  median_seconds(verdicts),
                  f"{statistics.mean(verdict.seconds for verdict in verdicts):.2f}")

    def interpreters(self) -> None:
        programs = [replace(named(name), keywords="MAX_TIME 5s") for name in ("python", "perl")]
        self.score("two interpreters, +5%, `MAX_TIME 5s`", programs, 20, more_work(0.05))

    def passing_time(self) -> None:
        for tolerance in ("2.5%", "10%"):
            program = replace(named("zlib"), seconds=0.05, keywords=f"TOLERANCE {tolerance}")
            self.score(f"an innocent 50 ms program at {tolerance}", [program], 10)

    def google_benchmark(self) -> None:
        program = Program("count", "suite", keywords="DISCOVER")
        self.score("30 innocent Google Benchmark cases", [program], 2)

    def stalls(self) -> None:
        program = Program("stalls", seconds=0.01, keywords="STATISTIC mean MAX_TIME 10s")
        self.score("stalls in the new version", [program], 10, stalling)
        self.score("the same stalls in both", [stalling(Version(program)).program], 6)
        self.score("stalls in the new version, with no `STATISTIC`",
                   [replace(program, keywords="")], 12, stalling)

    def hard_programs(self) -> None:
        for program in (Program("threads", arguments="pthread", seconds=0.03),
                        Program("cache", seconds=0.04)):
            self.score(f"{program.name}, +10%", [program], 10, more_work(0.1))
        self.score("an innocent, erratic Google Benchmark case", [Program("hashing", "harness")], 2)
