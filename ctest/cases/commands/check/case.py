"""`benchgate check` judges a table, a results.json or another tool's output with no timing."""

import json
from xml.etree import ElementTree

from harness import Case

case = Case()
baseline = case.read("baseline.txt")


def check(rows, *more, against="baseline.txt", **env):
    case.write("rows", rows)
    return case.benchgate("check", "--rows", "rows", "--baseline", against, *more, **env)


def verdicts(ran):
    return {name: figure["verdict"] for name, figure in case.figures(ran.json()).items()}


def junit(element):
    tree = ElementTree.parse(case.source / "junit.xml")
    return {c.get("name"): c.find(element).text for c in tree.iterfind(f".//testcase[{element}]")}


slower = baseline.replace("big 10 ", "big 12 ")
check(baseline).passes().says("9 ok, 1 unjudged")
check(slower, "--junit", "junit.xml", "--out", "out.txt").exits(1).says("REGRESSED big/plain_ms")
assert list(junit("failure")) == ["big/plain_ms"]
assert "baseline 10.00 ms, now 12.00 ms, +20.0%" in junit("failure")["big/plain_ms"]
check(slower, against="out.txt").passes()
check(baseline.replace("- 3", "- 4")).exits(1).says("MORE CHECKS")
check(baseline.replace("- 3", "- 0")).exits(1).says("FEWER CHECKS", "on purpose")

some = verdicts(check("program plain_ms checks\nchk 1 -\nfresh 5 -\n", "--json").passes())
assert (some["chk/checks"], some["fresh/plain_ms"], some["big/o3_ms"]) == (
    "unjudged", "new", "gone"), some

# Limits come from the baseline's comments, unless an option or the environment says otherwise.
case.write("loose.txt", "# column plain_ms: tolerance=25%\n" + baseline)
check(slower, against="loose.txt").passes()
check(slower, "--tolerance", "10 %", against="loose.txt").exits(1)
check(slower, BENCHGATE_TOLERANCE="0.25").passes()
check(slower, "--min-delta", "3ms").passes()
check(slower, "--min-delta", "3MiB").exits(1)
check(slower, "--tolerance", "10").exits(2).says("--tolerance: '10' is ambiguous")
check(slower, BENCHGATE_MIN_DELTA="10").exits(2).says("BENCHGATE_MIN_DELTA: '10' is ambiguous")
check(baseline, BENCHGATE_STRICT="1").passes()
check(baseline.replace("- 3", "- -"), BENCHGATE_STRICT="1").exits(2).says("1 figure could not")

# A run's results keep the limits that CTest applied, and the baseline's name picks the suite.
results = json.dumps({"version": 1, "machine": "here", "figures": [
    {"suite": suite, "benchmark": "big", "row": "big", "metric": "plain_ms", "unit": "ms",
     "value": 12, "tolerance": tolerance}
    for suite, tolerance in [("baseline", 0.3), ("loose", 0.1)]]})
check(results).passes()
check(results, against="loose.txt").exits(1)
check(results, against="out.txt").exits(2).says("choose one with --suite: baseline, loose")
case.write("foreign.txt", "# machine: there\n" + baseline)
check(results, "--suite", "loose", against="foreign.txt").exits(2).says("(there)", "(here)")
check(results, "--suite", "loose", against="foreign.txt", BENCHGATE_STRICT="0").passes()

# Another tool's output has no floor of 0.1 ms to hide a slowdown of nanoseconds.
case.write("old.json", '[{"name": "hash", "unit": "ns", "value": 990}]')
case.benchgate("save", "--from", "old.json", "--baseline", "hash.txt").passes()
for old in ["hash.txt", "old.json"]:
    check('[{"name": "hash", "unit": "us", "value": 1.1}]', against=old).exits(1).says("+11.1%")

# Bad input is never green, and never costs the baseline.
check(baseline, against="none.txt").exits(2).says("benchgate save --from rows --baseline none.txt")
check("program plain_ms\n").exits(2).says("nothing to check")
check(baseline + "big 1 1 1 1 1\n", "--junit", "junit.xml").exits(2).says("rows:7: duplicate row")
assert "duplicate row big" in junit("error")["check"]
check(slower, "--out", "./baseline.txt").exits(2).says("a check never writes")
assert case.read("baseline.txt") == baseline
