"""A made-up project's runs: two months on `main`, then a change that slows a figure."""

import random

MACHINES = ["x86_64, Xeon E5, 4 cores", "x86_64, AMD EPYC, 4 cores"]
RUNS = 90


def level(row, run):
    return {
        "parse/large.json": 41.0 * (1.12 if run >= 38 else 1),
        "parse/small.json": 0.0123,
        "parse/numbers.json": 7.9 * (0.8 if run >= 64 else 1),
        "write/pretty": 12.5 * (1 + 0.002 * run),
        "write/compact": 8.2,
        "query/deep": 2.31,
        "startup": 3.4 * (1.6 if run == 50 else 1),
    }[row] * (1.18 if run < 14 else 1)


ROWS = ["parse/large.json", "parse/small.json", "parse/numbers.json", "write/pretty",
        "write/compact", "query/deep", "startup"]


def stamp(run):
    return {"version": 1, "machine": MACHINES[run >= 14], "config": "Release",
            "compiler": "GNU 12.2.0", "unix_time": 1767225600 + run * 57600,
            "commit": f"{random.Random(run).getrandbits(160):040x}"}


def figure(row, value, **more):
    return {"suite": "main", "row": row, "metric": "time_ms", "unit": "ms", "better": "lower",
            "value": value, "verdict": "ok", **more}


def stored_runs():
    noise = random.Random(1)
    return [{**stamp(run), "figures": [figure(row, level(row, run) * noise.gauss(1, 0.012))
                                       for row in ROWS]} for run in range(RUNS)]


def latest_run():
    noise = random.Random(2)
    changes = dict(zip(ROWS, [0.142, 0.011, -0.004, 0.018, -0.093, 0.034, -0.012]))
    verdicts = {"parse/large.json": "regressed", "write/compact": "improved",
                "query/deep": "unjudged"}
    figures = []
    for row, change in changes.items():
        before = level(row, RUNS)
        margin = 0.041 if row == "query/deep" else 0.017
        figures.append(figure(
            row, before * (1 + change), baseline=before, verdict=verdicts.get(row, "ok"),
            tolerance=0.05, file="bench/CMakeLists.txt", line=12 + len(figures),
            samples=[before * noise.gauss(1 + change, 0.015) for _ in range(18)],
            baseline_samples=[before * noise.gauss(1, 0.015) for _ in range(18)],
            paired={"method": "lockstep", "pairs": 18, "estimate": change,
                    "low": change - margin, "high": change + margin}))
    figures.append({"suite": "main", "row": "parse/large.json", "metric": "allocations", "unit": "",
                    "better": "exact", "value": 214, "baseline": 214, "verdict": "ok"})
    guard = {"suite": "main", "name": "simd", "passed": True, "message": "3 lines match"}
    return {**stamp(RUNS), "against": "origin/main", "figures": figures, "guards": [guard]}
