"""What becomes of a figure whose typical pair proves no slowdown."""

from harness import Case

case = Case()
case.write("queue.txt", "100\n100\n")
case.ready().commit("Start")

# It looks too slow, which makes the run inconclusive.
case.write("queue.txt", "120\n90\n120\n")
for selection in ("wavering", "."):
    case.ctest("-R", selection, BENCHGATE_AGAINST="HEAD").passes()
    figure = case.figures()["wavering/time_ms"]
    assert figure["verdict"] == "unjudged" and figure["paired"]["pairs"] > 20, figure
    assert [reason["code"] for reason in figure["reasons"]] == ["out_of_time"]
    assert case.results()["outcome"] == "inconclusive"
    assert "inconclusive" in case.report("report.md").splitlines()[0]
case.ctest(BENCHGATE_AGAINST="HEAD", BENCHGATE_STRICT="1").fails()

case.write("queue.txt", "100\n120\n100\n")
case.ctest(BENCHGATE_AGAINST="HEAD").passes()
assert case.verdicts()["wavering/time_ms"] == "unjudged" and case.results()["outcome"] == "passed"

case.write("queue.txt", "112\n109\n112\n107\n112\n")
case.ctest(BENCHGATE_AGAINST="HEAD").fails().says("proved to be over half the limit")

case.write("queue.txt", "100\n100\n500\n100\n")
case.ctest(BENCHGATE_AGAINST="HEAD").fails().says("REGRESSED wavering", "the mean decides")
