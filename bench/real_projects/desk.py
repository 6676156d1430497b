#!/usr/bin/env python3
"""Tries `benchgate against` on projects from Debian's sources, and beside hyperfine."""

import argparse
import json
import math
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from projects import CMARK, PACKAGES, Gated, Package, Repository, run

PRECISION = 0.01
# Benchgate's own limit for a comparison, and its confidence of 99%.
SECONDS = 30
STANDARD_ERRORS = 2.576
ROUNDS = """
#undef main
int main(int count, char** words) {
  static volatile int rounds = 10;
  for (int i = 0; i < rounds; ++i) one_round(count, words);
  return 0;
}
"""


class Desk:
    """A project that has never heard of Benchgate."""

    def __init__(self, package: Package, options: argparse.Namespace, scratch: Path) -> None:
        self.repository = Repository(package, options.downloads.resolve(), scratch, False)
        self.folder = self.repository.root / package.folder
        self.benchgate = options.prefix.resolve() / "bin/benchgate"

    def against(self, *arguments: str, **variables: str) -> Gated:
        package = self.repository.package
        command = package.command.format(input=self.repository.input)
        start = time.perf_counter()
        output = subprocess.run(
            [self.benchgate, "against", "--json", "--run", command, *arguments, "--",
             *package.options], cwd=self.folder, env={**os.environ, **variables},
            capture_output=True, text=True, check=False)
        if not output.stdout:
            raise RuntimeError(output.stderr)
        return Gated(time.perf_counter() - start, json.loads(output.stdout))


def interval_of(gated: Gated) -> str:
    paired = gated.figure["paired"]
    ends = " to ".join("?" if paired.get(end) is None else f"{paired[end]:+.1%}"
                       for end in ("low", "high"))
    return f"{paired['estimate']:+.1%} ({ends}), {gated.seconds:.0f} s"


def try_as_newcomer(desk: Desk) -> None:
    repository = desk.repository
    trial_spins = 50_000_000
    repository.slow_down(trial_spins)
    first = desk.against()
    # A quarter more work is committed, so that taking it away is a gain of a fifth.
    repository.git("checkout", ".")
    repository.slow_down(round(trial_spins * 0.25 / first.figure["change"]))
    repository.commit("A quarter more")
    repository.git("revert", "--no-commit", "HEAD")
    gain = desk.against("--precision", f"{PRECISION:%}")
    compilers = desk.against("--precision", "2%",
                             "--reference-args=-DCMAKE_C_COMPILER=clang "
                             "-DCMAKE_CXX_COMPILER=clang++", BENCHGATE_EXPLAIN="0")
    causes = [cause["function"] for cause in gain.figure.get("causes", [])]
    print(f"| {repository.package.name} | {first.figure['verdict']}, {first.seconds:.0f} s "
          f"| {interval_of(gain)} | {causes[:1]} | {interval_of(compilers)} |", flush=True)


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    seconds: float
    is_precise: bool


def by_benchgate(desk: Desk) -> Interval:
    gated = desk.against("--precision", f"{PRECISION:%}", BENCHGATE_EXPLAIN="0")
    paired = gated.figure["paired"]
    return Interval(paired.get("low") or -math.inf, paired.get("high") or math.inf, gated.seconds,
                    any(reason["code"] == "precise" for reason in gated.figure["reasons"]))


def by_hyperfine(commands: list[str], report: Path) -> Interval:
    """Each call adds the runs that the spread so far asks for, as a careful user would."""
    times: tuple[list[float], list[float]] = [], []
    start, runs = time.perf_counter(), 10
    while True:
        run("hyperfine", "-N", "--warmup=1", f"--runs={runs}", "--export-json", report, *commands)
        for side, result in zip(times, json.loads(report.read_text())["results"]):
            side += result["times"]
        before, now = map(statistics.fmean, times)
        reach = STANDARD_ERRORS * now / before * math.hypot(
            *(statistics.stdev(side) / statistics.mean(side) / math.sqrt(len(side))
              for side in times))
        seconds = time.perf_counter() - start
        runs = min(max(10, math.ceil(len(times[0]) * ((reach / PRECISION) ** 2 - 1))),
                   int((SECONDS - seconds) / (before + now)))
        if reach <= PRECISION or runs < 10:
            change = now / before - 1
            return Interval(change - reach, change + reach, seconds, reach <= PRECISION)


def plain_ratios(commands: list[str], pairs: int) -> list[float]:
    """Start-up moves the planted change off a fifth. Neither tool is trusted to say how far."""
    def seconds(command: str) -> float:
        words = command.split()
        start = time.perf_counter()
        os.waitpid(os.posix_spawn(words[0], words, os.environ, file_actions=[
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]), 0)
        return time.perf_counter() - start

    ratios = []
    for pair in range(pairs):
        taken = {side: seconds(commands[side]) for side in (pair % 2, 1 - pair % 2)}
        ratios.append(taken[1] / taken[0])
    return ratios


def race_hyperfine(desk: Desk, trials: int) -> None:
    repository = desk.repository
    text = desk.folder / repository.input
    text.write_bytes(text.read_bytes()[:text.stat().st_size // 10])
    main_file = desk.folder / "src/main.c"
    main_file.write_text("#define main one_round\n" + main_file.read_text() + ROUNDS)
    repository.commit("Ten rounds")
    main_file.write_text(main_file.read_text().replace("rounds = 10", "rounds = 8"))
    first = desk.against(BENCHGATE_EXPLAIN="0")
    slots = desk.folder / ".benchgate/benchgate/sides"
    commands = [f"{next(slots.glob(f'{side}/*/.benchgate/src/cmark'))} {text}" for side in "ab"]
    ratios: list[float] = []
    found: dict[str, list[Interval]] = {"Benchgate": [], "hyperfine": []}
    for _ in range(trials):
        found["Benchgate"].append(by_benchgate(desk))
        found["hyperfine"].append(by_hyperfine(commands, slots / "times.json"))
        ratios += plain_ratios(commands, 30)
    truth = statistics.median(ratios) - 1
    print(f"a run takes {first.figure['baseline']:.0f} ms; the planted change is {truth:+.2%}")
    for tool, intervals in found.items():
        middle = statistics.median((each.low + each.high) / 2 for each in intervals)
        print(f"{tool}: intervals around {middle:+.2%}")
        print(f"{tool}: a median of {statistics.median(each.seconds for each in intervals):.1f} s; "
              f"{sum(each.is_precise for each in intervals)} of {trials} reached the precision; "
              f"{sum(each.low <= truth <= each.high for each in intervals)} held the change")


def main() -> None:
    parts = ("newcomer", "hyperfine")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, required=True, help="an installed Benchgate")
    parser.add_argument("--downloads", type=Path, default=Path("build/debian-sources"))
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--packages", nargs="+", default=["cmark", "libyaml", "uchardet"],
                        choices=[package.name for package in PACKAGES])
    parser.add_argument("--trials", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if "newcomer" in options.parts:
            print("| project | first command | planted gain | first cause | GCC against Clang |")
            print("| --- " * 5 + "|")
            for package in PACKAGES:
                if package.name in options.packages:
                    try_as_newcomer(Desk(package, options, Path(scratch)))
        if "hyperfine" in options.parts:
            race_hyperfine(Desk(CMARK, options, Path(scratch) / "race"), options.trials)


if __name__ == "__main__":
    main()
