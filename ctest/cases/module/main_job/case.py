"""Save, green, a slowdown, red, undo, green: through the build targets and through CTest."""

from xml.etree import ElementTree

from harness import Case

case = Case().ready()

case.ctest().fails().says("there is no baseline", "--target bench-save")
case.make("bench").passes().says("nap/time_ms", "0 unjudged")
assert not (case.source / "baselines").exists()

case.make("bench-save").passes().says("saved")
baseline = case.read("baselines/main.txt")
assert baseline.startswith("# benchgate baseline 1\n") and "\nnap " in baseline
case.make("bench-check").passes().says("nap/time_ms", "0 unjudged")

case.edit("nap.cpp", "milliseconds(40)", "milliseconds(800)")
case.make("bench-check").fails().says(
    "figure baseline now", "400% and 0.1 ms REGRESSED", "CMakeLists.txt:7: error: nap/time_ms",
    "1 regressed")
test = ElementTree.fromstring(case.report("junit.xml")).find(".//testcase[failure]")
assert "nap/time_ms" in test.get("name") and "baseline" in test.find("failure").text
assert "nap" in case.report("report.md") and "nap" in case.report("main.txt")
assert case.read("baselines/main.txt") == baseline

case.edit("nap.cpp", "milliseconds(800)", "milliseconds(40)")
case.make().passes()
case.ctest("-T", "test").passes().says("<CTestMeasurement")
assert case.verdicts()["nap/time_ms"] in ("ok", "improved")
