"""A row that a namesake or a release renames still meets its baseline, history and reference."""

import json

from harness import Case

case = Case()


def reports(go, times):
    """`go` has a package, a name and a time for each result; `times` a time for each parameter."""
    case.write("go.txt", "".join(f"pkg: {pkg}\n{name} 1 {ms} ms/op\n" for pkg, name, ms in go))
    case.write("tool.json", json.dumps({"results": [
        {"command": "pack", "median": time, "parameters": {"n": n}} for n, time in times.items()]}))


def judged(**env):
    case.ctest(**env).fails()
    return {name.removesuffix("/time_ms"): verdict for name, verdict in case.verdicts().items()}


# The names that the first release stored.
released = {"go/BenchmarkCopy/size": 10, "tool/pack": 1000, "tool/pack#2": 5000}
case.write("baselines/main.txt",
           "program time_ms\n" + "".join(f"{row} {ms}\n" for row, ms in released.items()))
for stamp, rows in (1, released), (2, {"other": 1}):
    case.write(f"{stamp}.json", json.dumps({"version": 1, "unix_time": stamp, "figures": [
        {"suite": "main", "row": row, "metric": "time_ms", "unit": "ms", "value": ms}
        for row, ms in rows.items()]}))
    case.benchgate("history", "add", "old-history", f"{stamp}.json").passes()
reports([("a", "BenchmarkCopy/size-1024", 20)], {"1": 1, "2": 10})
case.ready()
expected = {"go/BenchmarkCopy/size-1024": "regressed", "tool/pack (n = 1)": "ok",
            "tool/pack (n = 2)": "regressed"}
assert judged() == expected, case.verdicts()
assert judged(BENCHGATE_HISTORY="old-history", BENCHGATE_HISTORY_COMPARE="main") == expected
case.write("plain.txt", "program time_ms\nBenchmarkCopy/size 10\n")
case.benchgate("check", "--rows", "go.txt", "--baseline", "plain.txt").exits(1).says(
    "+100.0%", "BenchmarkCopy/size-1024 as BenchmarkCopy/size").never_says("gone")

# Namesakes come, and the parameters change places.
reports([("a", "BenchmarkSum-8", 10), ("a", "BenchmarkMax-8", 10)], {"1": 1, "2": 5})
case.save(BENCHGATE_HISTORY="history", BENCHGATE_HISTORY_SAVE="main").passes()
case.commit("Start")
case.benchgate("save", "--from", "go.txt", "--baseline", "saved.txt").passes()
reports([("b", "BenchmarkMax-8", 90), ("a", "BenchmarkSum-16", 3), ("a", "BenchmarkSum-8", 20),
         ("a", "BenchmarkMax-8", 10)], {"2": 5, "1": 1})
expected = {"go/BenchmarkSum-8": "regressed", "go/BenchmarkSum-16": "new",
            "go/a/BenchmarkMax-8": "ok", "go/b/BenchmarkMax-8": "new",
            "tool/pack (n = 1)": "ok", "tool/pack (n = 2)": "ok"}
for env in ({}, {"BENCHGATE_HISTORY": "history", "BENCHGATE_HISTORY_COMPARE": "main"},
            {"BENCHGATE_AGAINST": "HEAD"}):
    assert judged(**env) == expected, (env, case.verdicts())

# A save replaces the row under its old name, and the way back is found too.
check = ["check", "--rows", "go.txt", "--baseline", "saved.txt"]
case.benchgate(*check).exits(1).says("1 regressed, 1 ok, 2 new")
case.benchgate("save", "--from", "go.txt", "--baseline", "saved.txt").passes().says("kept 0")
reports([("b", "BenchmarkMax-8", 180)], {})
case.benchgate(*check).exits(1).says("+100.0%")
