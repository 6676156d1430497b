#!/usr/bin/env python3
"""Scores `benchgate history changes` on the noise of real histories, beside three simple rules."""

import argparse
import csv
import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

SHORTEST_SERIES = 30
MARGIN = 10

Series = list[float]
Detector = Callable[[list[Series]], list[list[int]]]


@dataclass
class Trial:
    shuffled: Series
    shuffled_with_step: Series
    real: Series
    real_with_step: Series
    at: int


def read_series(path: Path) -> list[Series]:
    """The long series that have any noise. Repetitions within a run give their median."""
    runs: dict[tuple[str, ...], dict[tuple[int, str], Series]] = defaultdict(
        lambda: defaultdict(list))
    with path.open(encoding="utf-8-sig", newline="") as file:
        for line in csv.DictReader(file):
            figure = (line["suite"], line["row"], line.get("metric", ""), line["unit"])
            runs[figure][int(line["unix_time"]), line["commit"]].append(float(line["value"]))
    every = [[statistics.median(one[run]) for run in sorted(one)] for one in runs.values()]
    return [one for one in every if len(one) >= SHORTEST_SERIES and local_sigma(one) > 0]


def local_sigma(series: Series) -> float:
    differences = [b - a for a, b in zip(series, series[1:])]
    centre = statistics.median(differences)
    return 1.4826 * statistics.median(abs(one - centre) for one in differences) / math.sqrt(2)


def make_trial(series: Series, generator: random.Random) -> Trial:
    at = generator.randint(MARGIN, len(series) - MARGIN)
    shuffled = generator.sample(series, len(series))

    def with_step(values: Series, size: float) -> Series:
        return values[:at] + [value + size for value in values[at:]]

    return Trial(shuffled, with_step(shuffled, 1.5 * statistics.stdev(series)),
                 series, with_step(series, 3 * local_sigma(series)), at)


def benchgate_detector(program: str) -> Detector:
    def detect(many: list[Series]) -> list[list[int]]:
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder) / "history.csv"
            table.write_text("suite,commit,unix_time,row,value,unit\n" + "".join(
                f"main,c{run},{run + 1},{row},{value!r},ms\n"
                for row, series in enumerate(many) for run, value in enumerate(series)))
            printed = subprocess.run([program, "history", "changes", "--json", table],
                                     stdout=subprocess.PIPE, check=True).stdout
        found: list[list[int]] = [[] for _ in many]
        for change in json.loads(printed)["changes"]:
            found[int(change["row"])].append(change["index"])
        return found
    return detect


def over_previous(factor: float) -> Detector:
    return lambda many: [[i for i in range(1, len(one)) if one[i] > factor * one[i - 1]]
                         for one in many]


def rank_cusum(series: Series, offset: int = 0) -> list[int]:
    """Pettitt's test at 5%, repeated on either side of each step."""
    n = len(series)
    places = defaultdict(list)
    for place, value in enumerate(sorted(series)):
        places[value].append(place)
    total = peak = at = 0
    for index, value in enumerate(series[:-1], start=1):
        total += places[value][0] + places[value][-1] - (n - 1)
        if abs(total) > peak:
            peak, at = abs(total), index
    if 2 * math.exp(-6 * peak**2 / (n**3 + n**2)) > 0.05:
        return []
    return rank_cusum(series[:at], offset) + [offset + at] + rank_cusum(series[at:], offset + at)


def score(detect: Detector, trials: list[Trial]) -> tuple[float, float, float, float]:
    def found(many: list[Series], within: int) -> float:
        return statistics.fmean(any(abs(index - trial.at) <= within for index in indices)
                                for trial, indices in zip(trials, detect(many)))

    return (statistics.fmean(map(bool, detect([trial.shuffled for trial in trials]))),
            found([trial.shuffled_with_step for trial in trials], 2),
            found([trial.real_with_step for trial in trials], 5),
            found([trial.real for trial in trials], 5))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--benchgate", default="benchgate")
    parser.add_argument("--trials", type=int, default=1500, help="for each history")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("histories", nargs="+", type=Path,
                        help="CSV files, as `benchgate history export` writes them")
    options = parser.parse_args()
    detectors: dict[str, Detector] = {
        "benchgate": benchgate_detector(options.benchgate),
        "rank CUSUM": lambda many: [rank_cusum(one) for one in many],
        "twice the previous": over_previous(2),
        "10% over the previous": over_previous(1.1),
    }
    met = True
    for path in options.histories:
        series = read_series(path)
        if not series:
            parser.error(f"{path} has no noisy series of {SHORTEST_SERIES} runs or more")
        generator = random.Random(options.seed)
        trials = [make_trial(series[i % len(series)], generator) for i in range(options.trials)]
        print(f"\n{path.name}: {len(series)} series, {len(trials)} trials")
        line = "{:22} {:>12} {:>18} {:>16} {:>16}".format
        print(line("", "false step", "1.5 sd, shuffled", "3 sigma, real", "nothing added"))
        print(line("target", "<= 5%", ">= 85%", ">= 85%", ""))
        for name, detect in detectors.items():
            shares = score(detect, trials)
            print(line(name, *(f"{share:.1%}" for share in shares)))
            if name == "benchgate":
                met = met and shares[0] <= 0.05 and min(shares[1:3]) >= 0.85
    print("\nevery target is met" if met else "\na target is MISSED")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
