#!/usr/bin/env python3
"""Counts the allocations of five programs beside valgrind, and times that beside heaptrack."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SCRIPT = "foreach(i RANGE 5000)\nlist(APPEND all x${i})\nstring(TOUPPER x${i} y)\nendforeach()\n"
# These make the interpreters repeat themselves, and Python use malloc for every object.
SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONMALLOC": "malloc", "PERL_HASH_SEED": "0"}
# Benchgate counts in an environment as bare as this one.
ENVIRONMENT = {"PATH": os.environ["PATH"], **SETTINGS}


def programs(script: Path) -> dict[str, list[str]]:
    return {
        "Python": ["/usr/bin/python3", "-S", "-c", "d = {str(i): [i] for i in range(200000)}"],
        "Perl": ["perl", "-e", "$h{$_} = [$_ x 9] for 1..200000"],
        "CMake": ["cmake", "-P", str(script)],
        "clang-format": ["clang-format", str(CHECKOUT / "src/spec/sources.cpp")],
        "xz, two threads": ["xz", "-1", "-T2", "--block-size=1MiB", "-c", "/usr/bin/perl"]}


def output_of(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True,
                          errors="replace", check=True)


def seconds(command: list[str]) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--benchgate", required=True, help="an optimised runner")
    measure = [parser.parse_args().benchgate, "measure", "--measure", "allocations", "--json"]
    print("| program | allocations | valgrind's | bytes, of valgrind's | time | under heaptrack |")
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "work.cmake")
        script.write_text(SCRIPT)
        for name, words in programs(script).items():
            command = ["env", *(f"{key}={value}" for key, value in SETTINGS.items()), *words]
            count, size, _ = (figure["value"] for figure in json.loads(
                output_of([*measure, "--", *command]).stdout)["figures"])
            summary = output_of(["valgrind", "--undef-value-errors=no", *words]).stderr
            theirs, their_size = (int(number.replace(",", "")) for number in re.findall(
                r"([\d,]+) allocs, .* ([\d,]+) bytes allocated", summary)[0])
            plain = seconds(command)
            # The difference leaves out the runner's own start.
            counted = (seconds([*measure, "--trials", "6", "--", *command]) -
                       seconds([*measure, "--trials", "1", "--", *command])) / 5
            tracked = seconds(["heaptrack", "--output", f"{scratch}/track", *words])
            print(f"| {name} | {count:,.0f} | {theirs:,} | {size / their_size:.4f} | "
                  f"{counted / plain:.2f} | {tracked / plain:.2f} |", flush=True)


if __name__ == "__main__":
    main()
