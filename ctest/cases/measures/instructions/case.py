"""MEASURE instructions catches 2% more work, and names the function."""

from harness import Case, skip_if_portable

skip_if_portable("counts of instructions")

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
case.ctest("-R", "slope", BENCHGATE_AGAINST="HEAD", BENCHGATE_EXPLAIN="1",
           BENCHGATE_EXPLAIN_TIME="5min").fails().says("where it went", "hot_function")

earlier = slope["method"].split("-")[0]
case.edit("baselines/main.txt", slope["method"], earlier)
case.ctest("-R", "slope").says(f"method is {earlier} and")
assert case.verdicts() == {"slope/instructions": "unjudged"}

case.benchgate("measure", "--measure", "instructions", "--", "/bin/true", PATH="/nowhere",
               BENCHGATE_COUNTER="cachegrind").exits(2).says("install valgrind")


def counted(*command, **env):
    return case.benchgate("measure", "--measure", "instructions", "--json", "--", *command,
                          BENCHGATE_COUNTER="cachegrind", **env).passes().json()["figures"][0]


loop = case.build / "loop"
alone = counted(loop, "1")

# The user's own options for valgrind make no difference.
assert counted(loop, "1", VALGRIND_OPTS="--leak-check=full")["value"] == alone["value"]
case.write(".valgrindrc", "--leak-check=full\n")
assert counted(loop, "1")["value"] == alone["value"]
assert counted("sh", "-c", '"$0" 100; true', loop, HOME=case.source)["value"] > 100 * slope["value"]
