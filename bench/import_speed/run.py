#!/usr/bin/env python3
"""Times importing and judging a large Google Benchmark report against Python's json.load."""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SMALL = 10_000
LARGE = 100_000

# Only the call is timed, in a fresh interpreter: neither its start nor freeing the tree counts.
LOAD = """
import json, sys, time
with open(sys.argv[1], encoding="utf-8") as file:
    start = time.perf_counter()
    tree = json.load(file)
    print(time.perf_counter() - start)
"""


def write_report(path: Path, rows: int, seed: int) -> None:
    """Each case has the keys and layout that the tool writes, and is within 2% across seeds."""
    noise = random.Random(seed)
    cases = []
    for row in range(rows):
        name = f"BM_kernel_{row // 100}/{row % 100 * 64}"
        nanoseconds = (50 + row % 977) * noise.uniform(0.99, 1.01)
        cases.append({
            "name": name, "family_index": row // 100, "per_family_instance_index": row % 100,
            "run_name": name, "run_type": "iteration", "repetitions": 1, "repetition_index": 0,
            "threads": 1, "iterations": int(7e8 / nanoseconds), "real_time": nanoseconds,
            "cpu_time": nanoseconds * 0.999, "time_unit": "ns"})
    report = {"context": {"num_cpus": 2}, "benchmarks": cases}
    path.write_text(json.dumps(report, indent=2), encoding="utf-8")


def prepare(benchgate: str, folder: Path, rows: int) -> list[str]:
    """Gives the command that imports and judges `rows` rows, having seen that it judges all."""
    report = folder / f"{rows}.json"
    baseline = folder / f"{rows}.txt"
    write_report(report, rows, seed=1)
    subprocess.run([benchgate, "save", "--from", report, "--baseline", baseline],
                   check=True, stdout=subprocess.DEVNULL)
    write_report(report, rows, seed=2)
    command = [benchgate, "check", "--rows", str(report), "--baseline", str(baseline)]
    tally = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1]
    if not tally.startswith(f"{rows} ok".encode()):
        sys.exit(f"expected {rows} verdicts of ok, but got: {tally.decode()}")
    return command


def seconds_to_run(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def seconds_to_load(path: Path) -> float:
    return float(subprocess.check_output([sys.executable, "-c", LOAD, path]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--benchgate", required=True, help="an optimised build of the runner")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = prepare(options.benchgate, folder, SMALL)
        large = prepare(options.benchgate, folder, LARGE)
        # Rounds alternate, so that a slow spell of the machine touches every side.
        rounds = [(seconds_to_run(small), seconds_to_run(large), seconds_to_run(large + ["--json"]),
                   seconds_to_load(folder / f"{LARGE}.json")) for _ in range(options.rounds)]
    few, many, many_json, load = (float(statistics.median(side)) for side in zip(*rounds))

    print(f"{SMALL:,} rows: {few * 1e3:.0f} ms; {LARGE:,} rows: {many * 1e3:.0f} ms, "
          f"with --json {many_json * 1e3:.0f} ms; json.load: {load * 1e3:.0f} ms")
    ratios = [(f"{LARGE:,} rows / {SMALL:,} rows", many / few, 15),
              (f"{LARGE:,} rows / json.load", many / load, 2),
              (f"{LARGE:,} rows with --json / json.load", many_json / load, 2)]
    for title, ratio, target in ratios:
        print(f"{title}: {ratio:.2f} (at most {target}: {'met' if ratio <= target else 'MISSED'})")
    return 0 if all(ratio <= target for _, ratio, target in ratios) else 1


if __name__ == "__main__":
    sys.exit(main())
