"""A stored time from a faster host of the same label is unjudged, and never red or a pass."""

import re

from harness import Case

case = Case()
del case.environment["BENCHGATE_YARDSTICK"]
case.write("time.txt", "100\n")
case.ready().save().passes()
saved = case.read("baselines/main.txt")
line = re.search(r"^# yardstick: compute=\S+ memory=\S+ faults=\S+ spawn=\S+\n", saved, re.M)[0]


def saved_on_a_host(times_as_fast):
    scaled = re.sub(r"=(\S+)", lambda job: f"={float(job[1]) / times_as_fast}", line)
    case.write("baselines/main.txt", saved.replace(line, scaled))


saved_on_a_host(20)
case.ctest().passes()
assert "yardstick" not in case.results(), "it is only timed before a red"

case.write("time.txt", "300\n")
case.ctest().fails().says("bench.main.work (Skipped)", "3.00 times as slow as its baseline",
                          "bench.report (Failed)", "BENCHGATE_PROFILE").never_says("REGRESSED")
figure = case.figures()["work/time_ms"]
assert (figure["verdict"], figure["baseline"], figure["value"]) == ("unjudged", 100, 300)
assert float(figure["reasons"][0]["facts"][1]) > 4 and case.verdicts()["lines/count"] == "ok"
rows = case.build / "bench-results" / "results.json"
case.benchgate("check", "--rows", rows, "--baseline", "baselines/main.txt").exits(2).never_says(
    "REGRESSED")
case.benchgate("check", "--rows", rows, "--baseline", "baselines/main.txt", "--exact").passes()
case.ctest(BENCHGATE_STRICT="0").passes()
assert case.results()["outcome"] == "inconclusive"

# More than the host explains, a host that got faster, and a baseline without the line.
case.write("time.txt", "90000\n")
case.ctest().fails().says("REGRESSED work/time_ms")
case.write("time.txt", "300\n")
saved_on_a_host(0.05)
case.ctest().fails().says("REGRESSED work/time_ms")
case.write("baselines/main.txt", saved.replace(line, ""))
case.ctest().fails().says("REGRESSED work/time_ms")
