#!/usr/bin/env python3
"""Scores Benchgate's verdicts on programs with and without real extra work.

Half of the verdicts are reached beside a bursty neighbour. Run nothing else meanwhile.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from judges import Verdict, hyperfine, peers_are_red, side_by_side

HERE = Path(__file__).resolve().parent
TOLERANCE = 0.025
CPU_BOUND = ("cpu", "luajit")
# Verdicts of each kind, with and without the neighbour. Those that take longest have fewest.
ROUNDS = {"cpu": 30, "luajit": 30, "allocation": 18, "waiting": 12, "threads": 10, "cache": 10}
PEERS_EVERY = 3


def share(flags: list[bool]) -> str:
    return f"{sum(flags)}/{len(flags)}"


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


@dataclass
class Trial:
    ours: Verdict
    # Whether the stored rule, and Welch's test, were red.
    peers: Optional[tuple[bool, bool]] = None


class Scorer:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.benchgate = str(Path(options.benchgate).resolve())
        self.scratch = scratch
        self.workloads = self.compile("workloads")

    def compile(self, name: str, *libraries: str) -> str:
        program = self.scratch / name
        subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-O2", "-pthread",
                        HERE / f"{name}.cpp", "-o", program, *libraries], check=True)
        return str(program)

    def command(self, program: str, extra: float = 0) -> str:
        work = round(1000 * (1 + extra))
        if program == "luajit":
            kernels = str(HERE.parent / "luajit" / "kernels.lua")
            return shlex.join(["luajit", kernels, "sweep_checked", str(work * 10)])
        return shlex.join([self.workloads, program, str(work)])

    @contextmanager
    def neighbour(self, wanted: bool) -> Iterator[None]:
        if not wanted:
            yield
            return
        with subprocess.Popen([self.workloads, "neighbour"]) as process:
            try:
                yield
            finally:
                process.kill()

    def rounds(self, count: int) -> Iterator[int]:
        """Counts up without the neighbour, and then again with it."""
        for noisy in (False, True):
            with self.neighbour(noisy):
                yield from range(max(1, round(count * self.options.scale)))

    def compare(self, program: str, extra: float, *options: str) -> Verdict:
        return side_by_side(self.benchgate, self.command(program), self.command(program, extra),
                            "--pairing", self.options.pairing, *options)

    def trial(self, program: str, extra: float, run_seconds: float, with_peers: bool) -> Trial:
        budget = "5s" if program in CPU_BOUND else "15s"
        ours = self.compare(program, extra, "--tolerance", f"{TOLERANCE:%}", "--max-time", budget)
        if not with_peers:
            return Trial(ours)
        # The peers get the time that this verdict took.
        runs = max(5, round(ours.seconds / run_seconds / 2))
        return Trial(ours, peers_are_red(self.benchgate, self.command(program),
                                         self.command(program, extra), runs, TOLERANCE,
                                         self.scratch))

    def verdicts(self) -> None:
        print_heading("TOLERANCE 2.5%. Peers: the stored rule, then hyperfine with Welch's test.",
                      "program", "ms", "slowed by", "false alarms", "unjudged", "caught",
                      "median s", "methods", "peers' false alarms", "peers' caught")
        everything: tuple[list[Trial], list[Trial]] = ([], [])
        for program in self.options.programs:
            extra = 0.05 if program in CPU_BOUND else 0.10
            seconds = statistics.median(hyperfine([self.command(program)], 9, self.scratch)[0])
            same, slowed = [], []
            for number in self.rounds(ROUNDS[program]):
                with_peers = not self.options.no_peers and number % PEERS_EVERY == 1
                same.append(self.trial(program, 0, seconds, with_peers))
                slowed.append(self.trial(program, extra, seconds, with_peers))
            self.print_scores(program, f"{seconds * 1000:.0f}", f"{extra:.0%}", same, slowed)
            everything[0].extend(same)
            everything[1].extend(slowed)
        self.print_scores("all", "", "", *everything)

    def print_scores(self, name: str, length: str, extra: str, same: list[Trial],
                     slowed: list[Trial]) -> None:
        def peers(trials: list[Trial]) -> str:
            reds = [trial.peers for trial in trials if trial.peers]
            return f"{share([red[0] for red in reds])}, {share([red[1] for red in reds])}"

        methods = Counter(trial.ours.method for trial in same + slowed)
        print_row(name, length, extra, share([t.ours.red for t in same]),
                  share([t.ours.word == "unjudged" for t in same]),
                  share([t.ours.red for t in slowed]),
                  f"{statistics.median(t.ours.seconds for t in same + slowed):.1f}",
                  ", ".join(f"{method} {count}" for method, count in methods.most_common()),
                  peers(same), peers(slowed))

    def fine(self) -> None:
        print_heading("TOLERANCE 0.25%, MAX_TIME 5s.", "program", "false alarms", "unjudged",
                      "+1% caught", "median s")
        options = ("--tolerance", "0.25%", "--min-delta", "0", "--max-time", "5s")
        for program in (name for name in self.options.programs if name in CPU_BOUND):
            same, slowed = [], []
            for _ in self.rounds(10):
                same.append(self.compare(program, 0, *options))
                slowed.append(self.compare(program, 0.01, *options))
            print_row(program, share([v.red for v in same]),
                      share([v.word == "unjudged" for v in same]), share([v.red for v in slowed]),
                      f"{statistics.median(v.seconds for v in same + slowed):.1f}")

    def project(self, name: str, declarations: str) -> Path:
        source, build = self.scratch / name, self.scratch / f"{name}-build"
        source.mkdir()
        (source / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.22)\nproject(accuracy NONE)\nenable_testing()\n"
            f'add_subdirectory("{HERE.parent.parent}" benchgate)\n{declarations}\n')
        subprocess.run(["cmake", "-S", source, "-B", build,
                        f"-DBENCHGATE_EXECUTABLE={self.benchgate}"],
                       check=True, capture_output=True)
        return build

    @staticmethod
    def ctest(build: Path, reference: Path, test: str) -> tuple[list[str], float]:
        """The verdicts, and the seconds that CTest says the one test took."""
        output = subprocess.run(["ctest", "--test-dir", build, "-R", f"^{test}$"], text=True,
                                env={**os.environ, "BENCHGATE_AGAINST": str(reference)},
                                capture_output=True, check=False).stdout
        line = next(line for line in output.splitlines() if test in line and " sec" in line)
        results = json.loads((build / "bench-results" / "results.json").read_text())
        return [figure["verdict"] for figure in results["figures"]], float(line.split()[-2])

    def passing_time(self) -> None:
        seconds = statistics.median(hyperfine([self.command("cpu")], 9, self.scratch)[0])
        command = self.command("cpu", 0.05 / seconds - 1)
        print_heading("An unchanged 50 ms program through CTest, at the default tolerance.",
                      "benchmarks in the suite", "passed", "median s")
        for size in (1, 2000):
            build = self.project(f"size{size}", f"foreach(i RANGE 1 {size})\n"
                                 f"add_benchmark(b${{i}} COMMAND {command})\nendforeach()")
            runs = [self.ctest(build, build, "bench.main.b1") for _ in self.rounds(4)]
            print_row(size, share([words == ["ok"] for words, _ in runs]),
                      f"{statistics.median(seconds for _, seconds in runs):.2f}")

    def instructions(self) -> None:
        print_heading("MEASURE instructions, at its default tolerance of 1%.", "false alarms",
                      "+2% caught")
        small = [shlex.join([self.workloads, "cpu", str(work)]) for work in (200, 204)]
        reds = [[side_by_side(self.benchgate, small[0], other, "--measure", "instructions").red
                 for other in small] for _ in self.rounds(10)]
        print_row(share([red[0] for red in reds]), share([red[1] for red in reds]))

    def google_benchmark(self) -> None:
        program = self.compile("cases", *shlex.split(self.options.benchmark_flags))
        usual, slowed = (
            self.project(f"cases{work}", f'add_benchmark(micro COMMAND "{program}" ENVIRONMENT '
                         f"WORK={work} FORMAT google-benchmark TOLERANCE 2.5% MAX_TIME 5s)")
            for work in (1000, 1100))
        print_heading("Three Google Benchmark cases, TOLERANCE 2.5%, MAX_TIME 5s.", "false alarms",
                      "unjudged", "+10% caught", "mean s a case")
        same: list[str] = []
        worse: list[str] = []
        start = time.perf_counter()
        for _ in self.rounds(5):
            same += self.ctest(usual, usual, "bench.main.micro")[0]
            worse += self.ctest(slowed, usual, "bench.main.micro")[0]
        print_row(share([word == "regressed" for word in same]),
                  share([word == "unjudged" for word in same]),
                  share([word == "regressed" for word in worse]),
                  f"{(time.perf_counter() - start) / len(same + worse):.1f}")


PARTS: dict[str, Callable[[Scorer], None]] = {
    "verdicts": Scorer.verdicts, "passing-time": Scorer.passing_time,
    "instructions": Scorer.instructions, "google-benchmark": Scorer.google_benchmark,
    "fine": Scorer.fine}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--benchgate", required=True, help="an optimised build of the runner")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--programs", nargs="+", choices=ROUNDS, default=list(ROUNDS))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of verdicts")
    parser.add_argument("--pairing", default="auto", help="to score one method on its own")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--benchmark-flags", default="-lbenchmark",
                        help="how to compile against Google Benchmark")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scorer = Scorer(options, Path(scratch))
        for part in options.parts:
            PARTS[part](scorer)


if __name__ == "__main__":
    main()
