"""MEASURE instructions catches 2% more work, and names the function."""

from harness import Case

case = Case()
case.commit("Start")
case.ready("-DCMAKE_CXX_FLAGS=-O1").save().passes()
slope, child = (case.figures()[f"{name}/instructions"] for name in ("slope", "child"))
assert slope["method"] in case.read("baselines/main.txt")
assert 200_000 < slope["value"] < 1_000_000 and child["value"] > 100 * slope["value"]
case.ctest().passes()

case.edit("CMakeLists.txt", "100000", "102000")
case.ready().ctest().fails().says("+2.0% (limit 1%)")
assert set(case.verdicts().values()) == {"regressed"}
case.ctest("-R", "slope", BENCHGATE_AGAINST="HEAD").fails().says("grew most", "hot_function")

case.edit("baselines/main.txt", slope["method"], "abacus")
case.ctest("-R", "slope").says("method is abacus")
assert case.verdicts() == {"slope/instructions": "unjudged"}

case.benchgate("measure", "--measure", "instructions", "--", "/bin/true", PATH="/nowhere",
               BENCHGATE_COUNTER="cachegrind").exits(2).says("install valgrind")
