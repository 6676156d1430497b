"""A made-up project of three suites, with rates, a slow creep and a refusing guard."""

import random

from example import figure, stamp
from review import paired, stack

RUNS = 60
RATE = {"metric": "bytes_per_second", "unit": "B/s", "better": "higher"}


def stored_runs(step_at):
    noise = random.Random(3)
    return [{**stamp(20 + run), "figures": [
        figure("decode", 40 * (1 if run >= step_at else 0.85) * noise.gauss(1, 0.005)),
        figure("copy", 9e9 * (1 - 0.002 * run) * noise.gauss(1, 0.01), suite="io", **RATE)]}
        for run in range(RUNS)]


def accepted_by(glob, change):
    return {"code": "how_to_accept", "facts": [glob, change]}


def across_layouts(measured, pairs, layouts):
    noise = random.Random(4)
    for side, level in [("samples", "value"), ("baseline_samples", "baseline")]:
        measured[side] = [measured[level] * noise.gauss(1, 0.01) for _ in range(11)]
    measured["paired"].update(pairs=pairs, layouts=layouts, as_linked=0.3)
    return measured


def latest_run():
    # The table charges memcpy to its caller, and the graph gives it a frame.
    decode = paired(
        "decode", 40, 52, 0.3, verdict="regressed", file="/p/bench/CMakeLists.txt", line=7,
        reasons=[{"code": "has_causes"}, accepted_by("decode/*", "+35%")],
        causes=[{"function": "read_block", "file": "/p/src/block.cpp", "line": 9, "change": 12}],
        stacks=[stack("main", 20, 20), stack("main;read_block", 15, 17),
                stack("main;read_block;memcpy", 5, 15)])
    rate = paired("decode", 2.6e9, 2e9, -0.23, verdict="regressed", **RATE, reasons=[
        {"code": "follows_time", "facts": ["time_ms"]}, accepted_by("decode/*", "+35%")])
    seek = paired("seek<b>", 10, 12, 0.2, verdict="regressed",
                  reasons=[accepted_by("seek<b>/*", "+25%")])
    flush = paired(
        "flush", 10, 8, -0.2, suite="io", verdict="improved", reasons=[{"code": "has_causes"}],
        causes=[{"function": "sync", "file": "", "line": 0, "change": -2}],
        stacks=[stack("main;sync", 6, 3.9), stack("main;log", 4, 4.1)])
    copy = paired("copy", 7.9e9, 7.9e9, 0, suite="io", **RATE)
    return {**stamp(20 + RUNS), "against": "origin/main", "figures": [
        across_layouts(decode, 68, 44), rate, across_layouts(seek, 33, 11), flush, copy],
        "guards": [
            {"suite": "main", "name": "simd", "passed": False, "file": "/p/<b>/CMakeLists.txt",
             "line": 21, "message": "counted 0, wanted at least 1\n  the loop is not vectorised"},
            {"suite": "io", "name": "growth", "passed": True, "file": "/p/io/CMakeLists.txt",
             "line": 4, "message": "grows as n\n  1000: 1 ms\n  2000: 2 ms"},
            {"suite": "size", "name": "stripped", "passed": True, "message": "812 kB"}]}
