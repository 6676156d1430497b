"""A real Catch2 program, as one test and as a test for each test case."""

from harness import Case, skip

NAMES = ["step", "a[", "b;c, d", "B;C, D", "f(x)+*", "f(x)+* too"]
ALL_OK = {f"tests/{name}/run/time_ms": "ok" for name in NAMES}
STEP = "tests/step/run/time_ms"

case = Case()
case.add_quick_clock()
if 'provided by "Catch2"' in " ".join(case.configure().output.split()):
    skip("Catch2 is not installed")
case.ready()
case.save().passes()

# As one test
whole = ("-R", r"^bench\.whole\.")
case.ctest(*whole).passes()
assert case.verdicts() == ALL_OK, case.verdicts()
case.ctest(*whole, SLOW="1").fails().says(f"REGRESSED {STEP}")
assert case.verdicts() == {**ALL_OK, STEP: "regressed"}, case.verdicts()
case.ctest(*whole, BROKEN="1").fails().says('CHECK(std::getenv("BROKEN") == nullptr)')
assert case.verdicts() == {**ALL_OK, STEP: "error"}, case.verdicts()

# A test for each test case, which gives that case's rows alone
prefix = "bench.each.tests/"
listed = case.run("ctest", "--test-dir", case.build, "--show-only=json-v1").passes().json()
numbers = {test["name"][len(prefix):]: number for number, test in enumerate(listed["tests"], 1)
           if test["name"].startswith(prefix)}
assert sorted(numbers) == sorted(NAMES + ["no benchmark", "skips where it can"]), numbers
for name in NAMES:
    case.ctest("-I", f"{numbers[name]},{numbers[name]}").passes()
    assert case.verdicts() == {f"tests/{name}/run/time_ms": "ok"}, case.verdicts()
case.ctest("-R", "each.tests/no benchmark").passes().says("Skipped", "has no BENCHMARK")
case.ctest("-R", "each.tests/skips", NO_GPU="1").passes().says("Skipped")
case.ctest("-R", "each.tests/step", SLOW="1").fails()
assert case.verdicts() == {STEP: "regressed"}, case.verdicts()

# Against a commit the two programs are paired test case by test case.
case.commit("Start")
case.edit("tests.cpp", "? 100 : 1'000'000", "? 1'000'001 : 1'000'000")
case.ready().ctest("-R", "each.tests/step", BENCHGATE_AGAINST="HEAD").fails()
assert case.verdicts() == {STEP: "regressed"}, case.verdicts()
assert case.figures()[STEP]["paired"]["method"] == "alternate"
