"""Made-up runs against a reference, with causes."""

from example import figure

FIND = "std::map<int, <b>x</b>>::find"


def paired(row, before, after, change, **more):
    return figure(row, after, baseline=before, **more, paired={
        "method": "shared-core", "pairs": 12, "estimate": change,
        "low": change - 0.01, "high": change + 0.01})


def stack(path, before, now):
    return {"frames": path.split(";"), "baseline": before, "value": now}


def pull_request():
    red = paired(
        "parse", 40, 52, 0.28, verdict="regressed", file="/p/bench/CMakeLists.txt", line=7,
        reasons=[{"code": "has_causes"}, {"code": "how_to_accept", "facts": ["parse/*", "+30%"]}],
        causes=[{"function": FIND, "file": "/p/src/key table.cpp", "line": 42, "change": 12},
                {"function": "validate", "file": "", "line": 0, "change": 4}],
        stacks=[stack("main;parse", 10, 10), stack(f"main;parse;{FIND}", 8, 20),
                stack("main;parse;validate", 0, 4), stack("main;read", 17.9, 17.9),
                stack("main;old_cache", 4, 0), stack("main;tiny;leaf", 0.1, 0.1)])
    return {"version": 1, "against": "origin/main", "figures": [
        red, paired("write", 10, 9.6, -0.04),
        paired("blink", 0.2, 0.26, 0.3, min_delta=0.1),
        paired("copy", 13755574073, 13755574073, 0, suite="io", metric="bytes_per_second",
               unit="B/s", better="higher", note="label: 3.2 MB", samples=[13.7e9, 13.8e9]),
        paired("main loop & more #1", 5, 5, 0, suite="io")],
        "gate_changes": [{"suite": "main", "subject": "benchmark write", "setting": "TOLERANCE",
                          "before": "5%", "now": "10%"}]}


def deep_profile():
    stacks = [stack(";".join(f"f{depth}_{n >> max(0, 12 - depth)}" for depth in range(64)),
                    1, 30 if n == 299 else 1) for n in range(300)]
    return {"version": 1, "figures": [
        paired("deep", 300, 329, 0.1, verdict="regressed", causes=[], stacks=stacks)]}
