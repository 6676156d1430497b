"""What the real tools write goes through `benchgate import`, and is compared with its source."""

import json
import re
import shutil
from math import isclose
from xml.etree import ElementTree

from harness import Case, skip

if not shutil.which("hyperfine"):
    skip("hyperfine is not installed")
case = Case()
case.environment["LC_ALL"] = "C"
configured = case.configure()
if "Could not find a package configuration file" in configured.output:
    skip("Google Benchmark or Catch2 is not installed")
configured.passes()
case.make().passes()

# Google Benchmark exits with 0 although a case failed.
report = case.run(case.build / "google", "--benchmark_format=json",
                  "--benchmark_min_time=0.01").passes().stdout
figures = case.figures(case.benchgate("import", "-", stdin=report.encode()).exits(2).json())
fixed = "fixed/repeats:3/manual_time"
assert set(figures) == {
    f"{fixed}/time_ms", f"{fixed}/bytes_per_second", f"{fixed}/ratio", "broken/time_ms",
    "grows/1/iterations:1000/time_ms", "grows/2/iterations:1000/time_ms"}, set(figures)
assert isclose(figures[f"{fixed}/time_ms"]["value"], 2)
assert len(figures[f"{fixed}/time_ms"]["samples"]) == 3
assert isclose(figures[f"{fixed}/bytes_per_second"]["value"], 500_000)
assert figures[f"{fixed}/bytes_per_second"]["better"] == "higher"
assert figures[f"{fixed}/ratio"]["value"] is None
assert figures["broken/time_ms"]["verdict"] == "error"
assert figures["broken/time_ms"]["value"] is None
assert figures["broken/time_ms"]["note"] == "the case failed: [console only]"

case.write("cut.json", "\n".join(report.splitlines()[:-9]))
case.benchgate("import", "cut.json").exits(2).says(
    f"cut.json:{len(report.splitlines()) - 9}:", "truncated")
case.benchgate("import", "--format", "go", "cut.json").exits(2).says(
    "looks like the format google-benchmark")

# A label is shown, and changes no verdict.
assert figures[f"{fixed}/time_ms"]["note"] == 'label: 1 kB, "hot"'
case.write("labelled.json", report)
case.write("bare.json", re.sub(r'"label": ".*"', '"label": ""', report))
case.write("slow.txt", f"program time_ms\n{fixed} 1\n")
labelled, bare = (case.benchgate("check", "--rows", rows, "--baseline", "slow.txt", "--json").json()
                  for rows in ("labelled.json", "bare.json"))
assert "label: 1 kB" in case.figures(labelled)[f"{fixed}/time_ms"]["note"]
for one, other in zip(labelled["figures"], bare["figures"]):
    assert (one["verdict"], one.get("reasons")) == (other["verdict"], other.get("reasons"))


def assert_same_figures(*files):
    """Google Benchmark's CSV has six digits."""
    first, second = (case.figures(case.benchgate("import", "--metrics", "*", file).json())
                     for file in files)
    assert list(first) == list(second) and first, (first, second)
    for one, other in zip(first.values(), second.values()):
        assert isclose(one["value"] or 0, other["value"] or 0, rel_tol=1e-5), (one, other)
        for key in "verdict", "unit", "better", "note":
            assert one.get(key) == other.get(key), (one, other)


google = [case.build / "google", "--benchmark_min_time=1e-2", "--benchmark_out=google.out"]
for only_aggregates in "false", "true":
    case.write("google.csv", case.run(
        *google, "--benchmark_format=csv", "--benchmark_repetitions=2",
        f"--benchmark_report_aggregates_only={only_aggregates}").passes().stdout)
    assert_same_figures("google.out", "google.csv")

if case.run("localedef", "-i", "de_DE", "-f", "UTF-8", case.scratch / "de_DE.UTF-8").status == 0:
    for kind in "json", "csv":
        case.run(*google, f"--benchmark_out_format={kind}", LOCPATH=case.scratch,
                 LC_ALL="de_DE.UTF-8").passes()
        case.benchgate("import", "google.out").exits(2).says("google.out:", "locale", "LC_ALL=C")

# Catch2
case.run(case.build / "catch", "--reporter", "xml", "--out", "catch.xml",
         "--benchmark-samples", "5", "--benchmark-resamples", "100").fails()
figures = case.figures(case.benchgate("import", "catch.xml").exits(2).json())
sections = list(ElementTree.parse(case.source / "catch.xml").iter("Section"))
assert len(sections) == 2 and len(figures) == 3
for section in sections:
    figure = figures[f"text/{section.attrib['name']}/fill & copy/time_ms"]
    for key, element in ("value", "mean"), ("stddev", "standardDeviation"):
        assert isclose(figure[key] * 1e6, float(next(section.iter(element)).attrib["value"]))
assert figures["wrong/print/time_ms"]["verdict"] == "error"
assert 'CHECK(std::to_string(12) == "13")' in figures["wrong/print/time_ms"]["note"]

# hyperfine
case.run("hyperfine", "-N", "--runs", "3", "--export-json", "times.json", "sleep 0.01").passes()
own = json.loads(case.read("times.json"))["results"][0]
figure, = case.benchgate("import", "times.json").passes().json()["figures"]
assert (figure["row"], figure["unit"], len(figure["samples"])) == ("sleep 0.01", "ms", 3)
assert isclose(figure["value"], own["median"] * 1e3)
assert isclose(figure["stddev"], own["stddev"] * 1e3)
assert set(case.figures(case.benchgate("import", "--metrics", "*_ms", "times.json").json())) == {
    "sleep 0.01/time_ms", "sleep 0.01/cpu_ms"}
case.run("hyperfine", "-N", "-i", "--runs", "2", "--export-json", "false.json", "false").passes()
case.benchgate("import", "false.json").exits(2).says("the command exited with 1")
case.run("hyperfine", "-N", "--runs", "3", "-L", "n", "2,1", "--command-name", "say, twice",
         "--export-json", "say.json", "--export-csv", "say.csv", "echo {n}").passes()
assert_same_figures("say.json", "say.csv")
assert list(case.figures(case.benchgate("import", "say.csv").json())) == [
    "say, twice (n = 2)/time_ms", "say, twice (n = 1)/time_ms"]

# The compiler that built the programs above
compiled = case.run("c++", "-ftime-report", "-c", "google.cpp", "-o", "google.o").passes()
figures = case.figures(case.benchgate("import", "-", stdin=compiled.output.encode()).json())
assert figures.get("phases/total_ms", figures.get("phases/clang_front_end_ms"))["value"] > 0

# One step imports and judges, across a change of unit.
case.write("old.json", '[{"name": "café", "unit": "ns", "value": 990}]')
case.write("new.json", '[{"name": "café", "unit": "µs", "value": 1.1}]')
case.benchgate("save", "--from", "old.json", "--baseline", "base.txt").passes()
case.benchgate("check", "--rows", "old.json", "--baseline", "base.txt").passes().says("1 ok")
case.benchgate("check", "--rows", "new.json", "--baseline", "base.txt").exits(1).says("+11.1%")

case.benchgate("import", "CMakeLists.txt").exits(2).says("CMakeLists.txt:1:", "--format")
case.benchgate("import", "missing.json").exits(2).says("missing.json")
