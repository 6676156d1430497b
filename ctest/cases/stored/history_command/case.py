"""`benchgate history`: import, list, changes, export, report and prune."""

import json
import math
import shlex
from pathlib import Path

from harness import Case

case = Case()


def history(*arguments, **env):
    return case.benchgate("history", *arguments, **env)


def levels(run):
    noise = 1 + (run * 7 % 11 - 5) / 1000
    return {"step": noise * (100 if run < 25 else 125),
            "spike": noise * (900 if run == 20 else 100),
            "creep": noise * (100 + 0.4 * run)}


case.write("past.csv", "suite,commit,unix_time,row,value,unit\n" + "".join(
    f"C++,c{run},{1000 + run},{row},{value},ns/iter\n"
    for run in range(50) for row, value in levels(run).items()))
case.write("data.js", "window.BENCHMARK_DATA = " + json.dumps({"entries": {"C++": [
    {"commit": {"id": f"c{run}"}, "date": (1000 + run) * 1000, "tool": "googlecpp", "benches": [
        {"name": row, "value": value, "unit": "ns/iter"} for row, value in levels(run).items()]}
    for run in range(50)]}}))

history("import", "h", "past.csv").passes().says("imported 50 runs")
history("import", "h", "data.js").passes().says("imported 0 runs; 50 already stored")
history("list", BENCHGATE_HISTORY="h").passes().says("main 1970-01-01 00:17 c49 3 0 passed")

found = history("changes", "--json", "h").passes().json()
[step] = found["changes"]
assert (step["row"], step["metric"], step["index"]) == ("step", "time_ms", 25), step
assert (step["from_commit"], step["to_commit"], step["direction"]) == ("c24", "c25", "worse")
assert math.isclose(step["ratio"], 1.25, rel_tol=0.005)
assert [creep["row"] for creep in found["creeps"]] == ["creep"]
history("changes", "h").passes().says("step C++ step/time_ms: +25.", "commits c24..c25",
                                      "1 step and 1 creep in 3 series of 50 runs")
assert step["bisect"] == r"benchgate bisect c24 c25 -R '^bench\.C\+\+\.step(/|$)'", step
assert "bisect" not in found["creeps"][0]
assert f"c24..c25\n  {step['bisect']}\n" in history("changes", "h").stdout
history("changes", "h", "--min-change", "22%").passes().says("1 step and 0 creeps")
history("changes", "h", "--min-change", "22").exits(2).says("ambiguous")

history("export", "h", "--out", "again.csv").passes()
assert case.read("again.csv").startswith("suite,commit,unix_time,row,value,unit\nC++,c0,1000,step,")
(case.source / "wide.csv").write_bytes(case.read("past.csv").replace("\n", "\r\n").encode("utf-16"))
for source in ["past.csv", "wide.csv", "again.csv", "data.js"]:
    assert history("changes", "--json", source).passes().json() == found, source

for source in ["h", "past.csv", "data.js"]:
    page = case.benchgate("report", source, "--format", "html").passes().stdout
    assert '"commit": "c25"' in page and '"index": 25' in page, source

# Names stay apart through an export and an import.
history("import", "h", "data.js", "--name", "release/1", "--suite", "main",
        "--row-prefix", "micro/").passes()
history("import", "copy", "-", stdin=history("export", "h").stdout.encode()).passes()
history("changes", "copy", "--name", "release/1").passes().says("step main micro/step/time_ms")
history("list", "h", "--name", "mian").exits(2).says("no runs named 'mian'", "main, release/1")
history("list", "nowhere").exits(2).says("there is no history folder nowhere")

files = [case.source / Path(run["file"])
         for run in history("list", "h", "--name", "main", "--json").json()["runs"]]
files[0].write_text('{"version": 2}')
for action in [["list"], ["changes"], ["export"], ["prune", "--keep", "1"]]:
    history(*action, "h").exits(2).says(files[0].name, "format version 2 is newer")
assert all(file.exists() for file in files)

files[0].write_text('{"version": 1, "fig')
history("prune", "h").exits(2).says("--keep")
history("prune", "h", "--keep", "5", "--dry-run").passes().says("would remove 89 runs")
history("prune", "h", "--keep", "5", "--name", "main").passes().says(
    "removed 44 runs", "passed over a damaged run", files[0].name)
assert [file for file in files if file.exists()] == files[:1] + files[-5:]
history("prune", "h", "--keep-days", "30").passes().says("removed 55 runs")

# A stored run knows the benchmark of a row, and the command's regex gives CTest just its tests.
NAME = "it's [c++]"
for run in range(8):
    case.write("run.json", json.dumps({"version": 1, "commit": f"c{run}", "unix_time": run + 1,
                                       "figures": [{"suite": "vm", "benchmark": NAME, "row": "jit",
                                                    "metric": "checks", "better": "exact",
                                                    "value": run // 4 + 1}]}))
    history("add", "stored", "run.json").passes()
[step] = history("changes", "--json", "stored").json()["changes"]
*command, regex = shlex.split(step["bisect"])
assert command == ["benchgate", "bisect", "c3", "c4", "-R"], step
tests = [f"bench.vm.{NAME}", f"bench.vm.{NAME}/case", f"bench.vm.{NAME}2", f"bench.vmx{NAME}"]
case.write("tests/CTestTestfile.cmake", "".join(f'add_test("{test}" true)\n' for test in tests))
chosen = case.run("ctest", "--test-dir", "tests", "--show-only=json-v1", "-R", regex).json()
assert [test["name"] for test in chosen["tests"]] == tests[:2], chosen

# An argument beats the variable, which serves when there is none.
case.write("three.csv", "commit,unix_time,row,value,unit\n" +
           "".join(f"c{n},{n + 1000},a,1,ms\n" for n in range(3)))
for folder in ("named", "default"):
    case.benchgate("history", "import", folder, "three.csv", BENCHGATE_HISTORY="default").passes()
case.benchgate("history", "prune", "named", "--keep", "1", BENCHGATE_HISTORY="default").passes()
assert [len(case.benchgate("history", "list", "--json", *folder,
                           BENCHGATE_HISTORY="default").json()["runs"])
        for folder in (["named"], [])] == [1, 3]

# A figure that is no longer measured has no value now.
case.write("dropped.csv", "commit,unix_time,row,value,unit\n"
           "c1,1,dropped,7,ms\nc1,1,kept,1,ms\nc2,2,kept,2,ms\n")
last = case.figures(case.benchgate("report", "dropped.csv", "--format", "json").json())
assert [(f["verdict"], f["baseline"], f["value"]) for f in last.values()] == [
    ("gone", 7, None), ("unjudged", 1, 2)], last
