"""MAX_TIME is for each case of a harness, so a slow case takes no time from the others."""

from adoption import reasons
from harness import Case, skip

case = Case()
if 'provided by "benchmark"' in " ".join(case.configure().output.split()):
    skip("Google Benchmark is not installed")
case.commit("Start")
case.edit("micro.cpp", "visits = 3", "visits = 4")
case.ctest(BENCHGATE_AGAINST="HEAD").fails()
assert case.verdicts()["micro/quick/visits"] == "changed", case.verdicts()
assert "out_of_time" in reasons(case, "micro/slow/time_ms")
