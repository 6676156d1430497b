"""Three ways to say whether a second command is slower than a first."""

import json
import math
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Verdict:
    word: str
    seconds: float
    method: str = ""
    estimate: float = 0.0

    @property
    def red(self) -> bool:
        return self.word == "regressed"


def side_by_side(benchgate: str, before: str, after: str, *options: str) -> Verdict:
    start = time.perf_counter()
    done = subprocess.run([benchgate, "compare", "--json", *options, before, after],
                          stdout=subprocess.PIPE, check=False)
    seconds = time.perf_counter() - start
    figure = json.loads(done.stdout)["figures"][0]
    return Verdict(figure["verdict"], seconds, figure.get("paired", {}).get("method", ""),
                   figure.get("change", 0.0))


def hyperfine(commands: list[str], runs: int, scratch: Path) -> list[list[float]]:
    """Each command's times in seconds, all of one and then all of the next."""
    export = scratch / "hyperfine.json"
    subprocess.run(["hyperfine", "-N", "--runs", str(runs), "--export-json", export, *commands],
                   check=True, capture_output=True)
    return [result["times"] for result in json.loads(export.read_text())["results"]]


def student_tail(statistic: float, freedom: float) -> float:
    """The chance that Student's t exceeds a positive statistic, by the midpoint rule."""
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    start = math.atan(statistic / math.sqrt(freedom))
    width = (math.pi / 2 - start) / 1000
    area: float = sum(math.cos(start + (i + 0.5) * width) ** (freedom - 1) for i in range(1000))
    return scale * area * width / math.sqrt(math.pi)


def welch_is_red(before: list[float], after: list[float], tolerance: float) -> bool:
    """Red when the means differ by more than the tolerance, and at p < 0.01 on one side."""
    difference = statistics.mean(after) - statistics.mean(before)
    if difference <= tolerance * statistics.mean(before):
        return False
    shares = [statistics.variance(times) / len(times) for times in (before, after)]
    freedom = sum(shares) ** 2 / sum(share ** 2 / (len(before) - 1) for share in shares)
    return student_tail(difference / math.sqrt(sum(shares)), freedom) < 0.01


def stored_rule_is_red(benchgate: str, before: list[float], after: list[float], tolerance: float,
                       scratch: Path) -> bool:
    """`benchgate check` on the medians of the two blocks of runs."""
    tables = []
    for name, times in (("baseline", before), ("now", after)):
        tables.append(scratch / f"{name}.txt")
        tables[-1].write_text(f"program time_ms\nrun {statistics.median(times) * 1000}\n")
    done = subprocess.run([benchgate, "check", "--baseline", tables[0], "--rows", tables[1],
                           "--tolerance", f"{tolerance:%}"], stdout=subprocess.DEVNULL, check=False)
    if done.returncode > 1:
        raise RuntimeError("benchgate check failed")
    return done.returncode == 1


def peers_are_red(benchgate: str, before: str, after: str, runs: int, tolerance: float,
                  scratch: Path) -> tuple[bool, bool]:
    """The stored rule, with its one retry, and hyperfine with Welch's test, on the same runs."""
    old, new = hyperfine([before, after], runs, scratch)
    stored = stored_rule_is_red(benchgate, old, new, tolerance, scratch)
    if stored:
        again = hyperfine([after], min(runs, 5), scratch)[0]
        stored = stored_rule_is_red(benchgate, old, again, tolerance, scratch)
    return stored, welch_is_red(old, new, tolerance)
