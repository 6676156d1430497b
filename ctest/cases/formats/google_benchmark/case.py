"""A real Google Benchmark program, as one test and as a test for each case."""

from harness import IS_PORTABLE, Case, skip

NAMES = ["step", "a[", "b;c", "d e", "f(x)+*", "x,y", '"é" \\ ${z}', "step2",
         "fixed/3/iterations:100000/real_time"]

case = Case()
if 'provided by "benchmark"' in " ".join(case.configure().output.split()):
    skip("Google Benchmark is not installed")
case.ready()


def tests(prefix):
    listed = case.run("ctest", "--test-dir", case.build, "--show-only=json-v1").passes().json()
    return {test["name"][len(prefix):]: number for number, test in enumerate(listed["tests"], 1)
            if test["name"].startswith(prefix)}


def failed():
    return {name: verdict for name, verdict in case.verdicts().items()
            if verdict in ("regressed", "changed", "error")}


whole = ("-R", r"^bench\.whole\.")
each = ("-R", r"^bench\.each\.")
case.save(BENCHGATE_TRIALS="5").passes()

# As one test
case.ctest(*whole).passes()
figures = case.figures()
assert set(figures) == {f"micro/{name}/time_ms" for name in NAMES if name != "f(x)+*"} | {
    "micro/step/nodes", "micro/step/hits", "cpu/step/cpu_ms", "cpu/step2/cpu_ms"}, set(figures)
assert figures["micro/step/time_ms"]["verdict"] == "ok"
assert 0 < figures["micro/step/time_ms"]["baseline"] < 1e-3, "it takes nanoseconds"
assert len(figures["cpu/step/cpu_ms"]["samples"]) == 3

case.ctest(*whole, SLOW="1").fails().says("REGRESSED micro/step/time_ms", " ns")
assert failed() == {"micro/step/time_ms": "regressed", "cpu/step/cpu_ms": "regressed"}, failed()
assert case.verdicts()["micro/step/hits"] == "unjudged"

case.ctest(*whole, MORE_NODES="1").fails()
assert failed() == {"micro/step/nodes": "changed"}, failed()

case.ctest("-R", "whole.micro", BROKEN="1").fails().says("no disk")
assert failed() == {"micro/step/time_ms": "error"}, failed()
assert case.verdicts()["micro/a[/time_ms"] == "ok"

# A test for each case, which runs that case alone
numbers = tests("bench.each.micro/")
assert sorted(numbers) == sorted(NAMES), numbers
for name, number in numbers.items():
    case.ctest("-I", f"{number},{number}").passes()
    assert {f["row"] for f in case.results()["figures"]} == {f"micro/{name}"}, case.verdicts()
    assert case.verdicts()[f"micro/{name}/time_ms"] == "ok"

case.ctest(*each, SLOW="1").fails().says("1 tests failed")
assert failed() == {"micro/step/time_ms": "regressed"}, failed()

# A save of one case keeps the others.
case.save("-R", "each.micro/step$", SLOW="1").passes()
case.ctest(*each, SLOW="1").passes()
assert [case.verdicts()[f"micro/{name}/time_ms"] for name in NAMES] == ["ok"] * len(NAMES)

# Against a commit the two programs are paired case by case, discovered or not.
case.commit("Start")
case.edit("micro.cpp", "? 300 : 10", "? 300 : 299")
case.ready().ctest("-R", r"whole\.cpu|each.micro/(step|b.c)$", BENCHGATE_AGAINST="HEAD").fails()
assert case.verdicts() == {"cpu/step/cpu_ms": "regressed", "cpu/step2/cpu_ms": "ok",
                           "micro/step/time_ms": "regressed", "micro/b;c/time_ms": "ok",
                           "micro/step/nodes": "unjudged", "micro/step/hits": "unjudged"}
assert IS_PORTABLE or case.figures()["micro/step/time_ms"]["paired"]["layouts"] >= 9

# The list follows the program, however long the program takes to give it.
case.edit("micro.cpp", '"step2"', '"step3"')
case.ready("-DSLOW_LISTING=ON")
renamed = sorted(name.replace("step2", "step3") for name in NAMES)
assert sorted(tests("bench.each.micro/")) == sorted(tests("bench.main.sleepy/")) == renamed
case.save("-R", "sleepy/step3").passes()
case.ctest("-R", r"whole\.cpu|each.micro/step$", BENCHGATE_AGAINST="HEAD").fails()
assert case.verdicts()["cpu/step2/time_ms"] == case.verdicts()["micro/step2/time_ms"] == "gone"
case.ctest(*each).passes()
assert case.verdicts()["micro/step3/time_ms"] == "new"
assert case.verdicts()["micro/step2/time_ms"] == "gone"
