"""`benchgate report` rebuilds every report of a results.json. expected/ has the right texts."""

import json
import os

from harness import Case

case = Case()

for name, expected in {"markdown": "report.md", "custom-json": "custom.json", "bmf": "bencher.json",
                       "csv": "figures.csv"}.items():
    printed = case.benchgate("report", "results.json", "--format", name).passes().stdout
    assert printed == case.read(f"expected/{expected}"), printed
case.benchgate("report", "results.json", "--format", "pdf").exits(2).says("'pdf' is not a format")

# github-action-benchmark takes a whole file to have one direction.
export = ["report", "results.json", "--format"]
case.benchgate(*export, "custom-json").passes().says("lacks 1 figure", "custom-json-bigger")
bigger, smaller = (case.benchgate(*export, f"custom-json-{side}").passes().json()
                   for side in ("bigger", "smaller"))
assert [figure["name"] for figure in bigger] == ["serve/rate"]
assert {figure["unit"] for figure in smaller} == {"ms"}

# The exports read back.
exported = case.figures(case.benchgate("import", "expected/custom.json").passes().json())
assert exported["sort/time_ms/time_ms"]["value"] == 12.5
case.benchgate("history", "export", "expected/figures.csv").passes().says("sort,12.5,ms")

case.write("summary.md", "earlier step\n")
case.benchgate("report", "results.json", "--out", "out", GITHUB_STEP_SUMMARY="summary.md").passes()
assert sorted(os.listdir(case.source / "out")) == [
    "build.txt", "junit.xml", "main.txt", "report.html", "report.md", "results.json"]
assert case.read("summary.md") == "earlier step\n" + case.read("expected/report.md") + "\n"
assert "<script>alert" not in case.read("out/report.html")

# A suite's name never leads out of the folder.
case.write("odd.json", json.dumps({"version": 1, "figures": [
    {"suite": "../odd", "row": "a", "metric": "time_ms", "value": 1}]}))
case.benchgate("report", "odd.json").passes()
assert "%2E.%2Fodd.txt" in os.listdir(case.source / "bench-results")

case.write("cut.json", case.read("results.json")[:400])
case.benchgate("report", "cut.json").exits(2).says("cut.json:3:", "truncated")
case.benchgate("report", "expected").exits(2).says("holds no run to report on")
