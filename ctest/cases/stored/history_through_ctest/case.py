"""BENCHGATE_HISTORY* and GITHUB_STEP_SUMMARY in `ctest` runs. The times come from files."""

import shutil

from harness import BENCHGATE, Case

case = Case().ready("-DCMAKE_BUILD_TYPE=Release")
case.write("parse.txt", "took 50\n")
SORT = "sort/time_ms"


def run(milliseconds, *arguments, **settings):
    case.write("sort.txt", f"took {milliseconds}\n")
    return case.ctest(*arguments, BENCHGATE_HISTORY="history",
                      **{f"BENCHGATE_HISTORY_{key}": value for key, value in settings.items()})


def stored(name):
    return sorted((case.source / "history" / name).iterdir())


# The first run has nothing to be compared with, least of all itself.
run(900, SAVE="main", COMPARE="main").says("no runs named 'main'")
assert case.verdicts() == {SORT: "unjudged", "parse/time_ms": "unjudged"}
for milliseconds in [100, 110, 180]:
    run(milliseconds, SAVE="main", COMPARE="main")
assert case.figures()[SORT]["baseline"] == 110 and case.verdicts()[SORT] == "regressed"
assert len(stored("main")) == 4 and not (case.source / "baselines").exists()

run(140, COMPARE="main").passes()
run(140, COMPARE="main", STATISTIC="average", MAX="3").passes()
assert case.figures()[SORT]["baseline"] == 130
run(140, COMPARE="main", STATISTIC="median", MAX="3").fails().says("REGRESSED sort/time_ms")
assert case.figures()[SORT]["baseline"] == 110

# Further names are columns, and fail nothing.
run(20, "--repeat", "until-fail:2", SAVE="release/1", COMPARE="main").passes()
assert len(stored("release%2F1")) == 1
run(180, COMPARE="main,release/1,nightly").passes().says("no runs named 'nightly'")
assert case.figures()[SORT]["comparisons"] == [
    {"name": "release/1", "value": 20}, {"name": "nightly", "value": None}]
assert "`release/1`" in case.report("report.md")
assert '"values": [900,100,110,180]' in case.report("report.html")

# Neither a run that failed nor a run of other tests takes a figure's baseline away.
run("long", SAVE="main", COMPARE="main").fails()
run(1, "-R", "parse", SAVE="main", COMPARE="main").passes()
stored("main")[-1].write_text("{")
run(180, COMPARE="main").passes().says("passed over a damaged run", stored("main")[-1].name)
assert case.figures()[SORT]["baseline"] == 180

summary = case.scratch / "summary.md"
summary.write_text("earlier step\n")
case.ctest(BENCHGATE_HISTORY="history", BENCHGATE_HISTORY_COMPARE="main",
           GITHUB_STEP_SUMMARY=summary).passes()
assert summary.read_text(encoding="utf-8") == "earlier step\n" + case.report("report.md") + "\n"

# CTest skips the report after --stop-on-failure, and `benchgate report` makes up for it.
run(500, "--stop-on-failure", COMPARE="main").fails()
assert not (case.build / "bench-results/report.md").exists()
case.benchgate("report", case.build).passes().says("1 regressed")
assert case.figures()[SORT]["value"] == 500
shutil.rmtree(case.build / "bench-results")
case.run("sh", "-c", 'cd "$0" && "$1" report', case.build, BENCHGATE).passes()
assert "REGRESSED" in case.report("report.md")

case.ctest(BENCHGATE_HISTORY="history", BENCHGATE_HISTORY_COMPARE="main",
           BENCHGATE_AGAINST="HEAD").fails().says("BENCHGATE_HISTORY_COMPARE", "BENCHGATE_AGAINST")
case.ctest(BENCHGATE_HISTORY_SAVE="main").fails().says("BENCHGATE_HISTORY=<folder>")
run(180, COMPARE="main", STATISTIC="best").fails().says("latest, average or median")

newer = stored("main")[-1]
newer.write_text('{"version": 99}')
run(180, COMPARE="main").fails().says("format version 99 is newer")
assert newer.read_text() == '{"version": 99}' and "version 99" in case.report("report.md")

case.ready("-DCMAKE_BUILD_TYPE=Debug")
run(180, COMPARE="release/1").says("no runs named 'release/1' on this kind of machine")
