#!/usr/bin/env python3
"""Times the report of a history of 1,000 runs against that of 100, and its page in Chromium."""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Union

FIGURES = 200
SMALL = 100
LARGE = 1000
ROUNDS = 5

Command = list[Union[str, Path]]


def make_history(benchgate: str, folder: Path, runs: int, step_odds: float) -> Path:
    """Each figure has five samples a run, noise of 2%, and these odds of a step in each run."""
    noise = random.Random(1)
    levels = [noise.uniform(1, 100) for _ in range(FIGURES)]
    files = []
    for run in range(runs):
        levels = [level * (noise.choice([0.85, 1.2]) if noise.random() < step_odds else 1)
                  for level in levels]
        figures = []
        for row, level in enumerate(levels):
            samples = [level * noise.gauss(1, 0.04) for _ in range(5)]
            figures.append({"suite": "main", "row": f"group{row % 10}/kernel{row}",
                            "metric": "time_ms", "unit": "ms", "value": statistics.median(samples),
                            "baseline": level, "verdict": "ok", "samples": samples})
        files.append(folder / f"run{run}.json")
        files[-1].write_text(json.dumps({
            "version": 1, "machine": "box", "commit": f"{noise.getrandbits(160):040x}",
            "unix_time": 1_700_000_000 + 3600 * run, "figures": figures}))
    history = folder / f"history{runs}"
    subprocess.run([benchgate, "history", "add", history, *files], check=True,
                   stdout=subprocess.DEVNULL)
    return history


def median_seconds(commands: list[Command]) -> list[float]:
    """The commands take turns, so that they share the machine's drift."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(ROUNDS):
        for own, command in zip(times, commands):
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def time_page(chromium: str, folder: Path, page: Path) -> bool:
    browser: Command = [
        chromium, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
        "--disable-background-networking", "--disable-component-update", "--disable-sync",
        f"--user-data-dir={folder / 'profile'}", "--window-size=1200,900",
        *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    built = subprocess.run([*browser, "--dump-dom", page.as_uri()], check=True, capture_output=True)
    if f"Showing {FIGURES} of {FIGURES}.".encode() not in built.stdout:
        sys.exit("the page did not build its table")
    empty = folder / "empty.html"
    empty.write_text("<!doctype html><title>empty</title>")
    shot = f"--screenshot={folder / 'shot.png'}"
    bare, full = median_seconds([[*browser, shot, each.as_uri()] for each in (empty, page)])
    print(f"page of {page.stat().st_size / 1e6:.1f} MB: {full:.2f} s to start Chromium and paint "
          f"it, {bare:.2f} s for an empty page; {full - bare:.2f} s more (target: at most 2 s)")
    return full - bare <= 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--benchgate", default="benchgate")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    parser.add_argument("--step-odds", type=float, default=1 / 300, help="for a figure in one run")
    options = parser.parse_args()
    if not options.chromium:
        parser.error("there is no chromium on the PATH; name one with --chromium")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small, large = median_seconds([
            [options.benchgate, "report",
             make_history(options.benchgate, folder, runs, options.step_odds),
             "--out", folder / str(runs)] for runs in (SMALL, LARGE)])
        print(f"report of {FIGURES} figures: {SMALL} runs {small:.2f} s, "
              f"{LARGE} runs {large:.2f} s; ratio {large / small:.1f} (target: at most 15)")
        page_in_time = time_page(options.chromium, folder, folder / str(LARGE) / "report.html")
    return 0 if page_in_time and large <= 15 * small else 1


if __name__ == "__main__":
    sys.exit(main())
