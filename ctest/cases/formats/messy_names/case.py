"""Rows find their counterparts, however a tool, a machine or a spreadsheet has spelt them."""

import itertools
import json

from harness import Case, skip
from two_commits import project, run_checks

COMPOSED, DECOMPOSED = "caf\u00e9", "cafe\u0301"


def checked(case, stored, rows):
    case.write("stored.txt", stored)
    case.write("rows.txt", rows)
    ran = case.benchgate("check", "--json", "--baseline", "stored.txt", "--rows", "rows.txt")
    return {name: figure["verdict"] for name, figure in case.figures(ran.json()).items()}


def custom(*results):
    return json.dumps([dict(zip(("name", "value", "unit"), (*each, "ms"))) for each in results])


def namesakes_pair_only_while_their_number_stays():
    case = Case()
    two = custom(("sort", 10), ("sort", 100), ("other", 1))
    assert set(checked(case, two, two).values()) == {"ok"}
    three = custom(("sort", 1000), ("sort", 10), ("sort", 100), ("other", 5))
    assert checked(case, two, three) == {
        "sort/time_ms": "unjudged", "sort#2/time_ms": "unjudged", "sort#3/time_ms": "unjudged",
        "other/time_ms": "regressed"}
    assert checked(case, three, two)["sort/time_ms"] == "unjudged"
    assert checked(case, custom(("other", 1)), two)["sort#2/time_ms"] == "new"


GENERATED = """#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
#include "steps.h"
TEST_CASE("spin") {
  const long steps = GENERATE(STEPS);
  BENCHMARK("run") { for (volatile long i = 0; i < steps;) i = i + 1; };
}
"""


def catch2s_generated_cases_are_not_paired_by_position():
    case = project("add_benchmark(tests SOURCES tests.cpp quick_clock.cpp FORMAT catch2 "
                   "ARGS --benchmark-samples 3 "
                   "--benchmark-resamples 10 --benchmark-warmup-time 1)", "CXX")
    if case.run("c++", "-E", "-xc++", "-", stdin=b"#include <catch2/catch.hpp>").status != 0:
        skip("Catch2 v2 is not installed")
    case.add_quick_clock()
    case.write("tests.cpp", GENERATED)
    case.write("steps.h", "#define STEPS 10, 100\n")
    case.commit("Two sizes")
    case.write("steps.h", "#define STEPS 100000, 10, 100\n")
    case.configure().passes()
    case.ctest(BENCHGATE_AGAINST="HEAD").passes().says(
        "went from 2 to 3", "give each a name of its own")
    assert list(case.verdicts().values()) == ["unjudged"] * 3, case.verdicts()


def an_accent_is_one_row_in_either_form():
    case = Case()
    for old, new in itertools.permutations((COMPOSED, DECOMPOSED)):
        assert checked(case, f"program time_ms\n{old} 10\n", custom((new, 20))) == {
            f"{new}/time_ms": "regressed"}
        case.benchgate("save", "--from", "rows.txt", "--baseline", "stored.txt").passes()
        assert case.read("stored.txt").count("caf") == 1, case.read("stored.txt")
    case = project(f"add_benchmark({COMPOSED} COMMAND seq 2 COUNT .)", "NONE")
    case.write("baselines/main.txt", f"# column count: exact\nprogram count\n{DECOMPOSED} 1\n")
    case.ready().ctest().fails().says("MORE COUNT")
    assert len(case.figures()) == 1
    history = {"BENCHGATE_HISTORY": case.scratch / "history"}
    case.ctest(BENCHGATE_MODE="run", BENCHGATE_HISTORY_SAVE="main", **history).passes()
    case.edit("CMakeLists.txt", f"{COMPOSED} COMMAND seq 2", f"{DECOMPOSED} COMMAND seq 3")
    case.ready().ctest(BENCHGATE_HISTORY_COMPARE="main", **history).fails().says("MORE COUNT")


def gos_rows_match_across_numbers_of_cores():
    case = Case()
    names = ["BenchmarkCopy/size-64", "BenchmarkCopy/size", "BenchmarkCopy/size-8", "BenchmarkSum"]
    for count in 1, 2, 3:
        for chosen in itertools.combinations(names, count):
            for suffixes in itertools.permutations(("", "-8", "-64"), 2):
                reports = ["pkg: x/y\n" + "".join(
                    f"{name}{suffix} 100 {10 ** names.index(name)} ns/op\n" for name in chosen)
                    for suffix in suffixes]
                assert list(checked(case, *reports).values()) == ["ok"] * count, reports


def a_data_js_of_go_has_one_figure_for_each_unit():
    case = Case()
    benches = [("BenchmarkSum", 3000, "ns/op\t 2.5 MB/s\t 16 B/op\t 2 allocs/op"),
               ("BenchmarkSum - ns/op", 3000, "ns/op"), ("BenchmarkSum - MB/s", 2.5, "MB/s"),
               ("BenchmarkSum - B/op", 16, "B/op"), ("BenchmarkSum - allocs/op", 2, "allocs/op")]
    # The action's releases have stored the whole line, its parts, or both.
    for stored in benches, benches[:1], benches[1:]:
        case.write("data.js", "window.BENCHMARK_DATA = " + json.dumps({"entries": {"Go": [{
            "commit": {"id": "abc"}, "date": 1700000000000, "tool": "go",
            "benches": [dict(zip(("name", "value", "unit"), each)) for each in stored]}]}}))
        report = case.benchgate("report", "data.js", "--format", "json").passes().json()
        assert [(each["row"], each["metric"], each["value"], each["better"])
                for each in report["figures"]] == [
            ("BenchmarkSum", "time_ms", 0.003, "lower"),
            ("BenchmarkSum", "bytes_per_second", 2.5e6, "higher"),
            ("BenchmarkSum", "B_per_op", 16, "lower"),
            ("BenchmarkSum", "allocs_per_op", 2, "lower")], report["figures"]


def imported(case, text):
    figures = case.benchgate("import", "-", stdin=text.encode()).passes().json()["figures"]
    return [(each["row"], each["metric"], each["value"]) for each in figures]


def a_csv_is_read_by_its_headings():
    case = Case()
    for text in ("command,mean,median\npack,0.5,0.25\n", "Median;Command;MEAN\n0.25;pack;0.5\n",
                 '"mean","median","Command"\n0.5,0.25,pack\n',
                 "Real_Time,Name,Time_Unit,Iterations\n250,pack,ms,3\n"):
        assert imported(case, text) == [("pack", "time_ms", 250)], text


def colour_and_a_full_stop_change_nothing():
    assert imported(Case(), custom(("\x1b[1;32mparse\x1b[0m", 4, "ms."), ("load", 2, "sec."))) == [
        ("parse", "time_ms", 4), ("load", "time_ms", 2000)]


def a_spreadsheets_total_is_no_benchmark():
    case = Case()
    stored = "program,time_ms\nparse,10\nload,20\nTotal,30\n"
    assert checked(case, stored, custom(("parse", 10))) == {
        "parse/time_ms": "ok", "load/time_ms": "gone"}
    assert checked(case, stored, custom(("Total", 60)))["Total/time_ms"] == "regressed"


run_checks(namesakes_pair_only_while_their_number_stays, an_accent_is_one_row_in_either_form,
           gos_rows_match_across_numbers_of_cores, a_data_js_of_go_has_one_figure_for_each_unit,
           a_csv_is_read_by_its_headings, colour_and_a_full_stop_change_nothing,
           a_spreadsheets_total_is_no_benchmark, catch2s_generated_cases_are_not_paired_by_position)
