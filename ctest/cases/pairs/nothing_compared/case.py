"""A run that compared nothing never reads as passed, against a baseline, a commit or a history."""

from harness import Case

case = Case()
HISTORY = {"BENCHGATE_HISTORY": case.scratch / "history", "BENCHGATE_HISTORY_COMPARE": "main"}
WAYS = [{}, {"BENCHGATE_AGAINST": "HEAD"}, HISTORY]


def outcome():
    return case.results()["outcome"]


case.write("table.txt", "sort 10\nparse 20\n")
case.ready().save().passes()
assert outcome() == "passed"
case.commit("Start")

# A history name with no runs fails, unless this run starts it.
case.ctest(**HISTORY, BENCHGATE_HISTORY_SAVE="main").passes()
assert outcome() == "inconclusive"
case.ctest(**{**HISTORY, "BENCHGATE_HISTORY_COMPARE": "mian"}).fails().says("it has: main")
stored, = (case.scratch / "history" / "main").iterdir()
ours = stored.read_text()
stored.write_text(ours.replace(case.results()["machine"], "a toaster"))
case.ctest(**HISTORY).fails().says("nothing could be judged", "a toaster")
case.ctest(**HISTORY, BENCHGATE_STRICT="0").passes()
stored.write_text(ours)

for way in WAYS:
    # A new row beside a judged one is fine.
    case.write("table.txt", "sort 10\nlex 20\n")
    case.ctest(**way, BENCHGATE_STRICT="1").passes()
    assert outcome() == "passed"

    case.write("table.txt", "order 90\nlex 90\n")
    case.ctest(**way).fails().says("this run has order/time_ms, lex/time_ms, and", "has only",
                                   "sort/time_ms", "parse/time_ms")
    assert outcome() == "failed"
    case.ctest(**way, BENCHGATE_STRICT="0").passes()
    assert outcome() == "inconclusive" and "passed" not in case.report("report.md").split("\n")[0]
    case.ctest(**way, BENCHGATE_MODE="run", BENCHGATE_STRICT="1").passes()

case.benchgate("check", "--rows", case.build / "bench-results/results.json", "--baseline",
               "baselines/first.txt").exits(2).says("has only parse/time_ms, sort/time_ms")

# Only a check fails on a comparison.
case.write("table.txt", "sort 90\nparse 20\n")
for way in WAYS:
    case.ctest(**way, BENCHGATE_MODE="run").passes().says("only a check fails on that")

# A new benchmark that runs alone is green, but has shown nothing.
case.write("table.txt", "sort 10\nparse 20\n")
lists = case.read("CMakeLists.txt")
case.write("CMakeLists.txt", lists + "add_benchmark(fresh SUITE first COMMAND echo a COUNT a)\n")
case.ready()
for way in WAYS:
    case.ctest("-R", "fresh", **way).passes()
    assert outcome() == "inconclusive"
    case.ctest("-R", "fresh", **way, BENCHGATE_STRICT="1").fails().says("is inconclusive")

# A new suite beside the old one passes. One in its place is run in the reference, if it can be.
case.write("CMakeLists.txt", lists + "add_benchmark(fresh COMMAND echo a COUNT a)\n")
case.ready().ctest(BENCHGATE_AGAINST="HEAD").passes()
assert outcome() == "passed"
case.write("CMakeLists.txt", lists.replace("first", "second"))
case.ready().ctest(BENCHGATE_AGAINST="HEAD").passes().says("the candidate's benchmark was used")
case.write("CMakeLists.txt", lists.partition("add_benchmark")[0] +
           "add_benchmark(fresh COMMAND echo a COUNT a)\n")
case.ready().ctest(BENCHGATE_AGAINST="HEAD").fails().says(
    "the reference has only table/time_ms in the suite first")

case.write("CMakeLists.txt", lists)
case.write("baselines/first.txt", "program time_ms\n")
case.ready().ctest().fails().says("first.txt has none")
case.write("baselines/first.txt", "# column time_ms: unit=KiB\nprogram time_ms\nsort 1\nparse 2\n")
case.ctest().fails().says("don't compare with this run's")
