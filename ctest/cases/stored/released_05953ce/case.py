"""What 05953ce wrote still opens whole, and what it added to f8aef0e's names still works.

That release wrote frozen/ from this folder's project, so never write those files again.
"""

import json

from consumer import declared_tests
from harness import IS_PORTABLE, Case
from stored_files import check_baselines, check_runs, check_variables

case = Case()
check_runs(case, 3)
check_baselines(case, "main")
case.benchgate("check", "--exact", "--rows", "frozen/saved.json", "--baseline",
               "baselines/main.txt").passes().says("checks").never_says("time_ms")

# The project uses each keyword that the release added. These are the words that two of them take.
with open(case.source / "CMakeLists.txt", "a", encoding="utf-8") as project:
    for word in "confirm always off".split():
        print(f"add_benchmark({word} SUITE loose COMMAND true LAYOUTS {word})", file=project)
    for number, word in enumerate("constant log_n n n_log_n n^2 n^3".split()):
        print(f"add_benchmark_guard(g{number} SUITE loose COMMAND true {{n}} SIZES 1 10 100 "
              f"GROWTH {word})", file=project)
case.write(".gitignore", "baselines\n")
case.ready("-DCMAKE_BUILD_TYPE=RelWithDebInfo")
assert {"bench.main.work", "bench.main.go", "bench.main.rows", "bench.main.guard.level",
        "bench.loose.start"} <= set(declared_tests(case))
case.ctest("-R", "main", BENCHGATE_MODE="run").passes()
saved = case.figures(json.loads(case.read("frozen/saved.json")))
if not IS_PORTABLE:
    assert {name for name in saved if name != "start/time_ms"} <= set(case.figures())
assert case.figures()["rows/checks"]["value"] == saved["rows/checks"]["value"]

check_variables(case, "main.rows", {
    "EXPLAIN": ("0", "maybe"), "EXPLAIN_TIME": ("1s", "10"), "LAYOUTS": ("off", "some"),
    "MATCH_DRAWS": ("0", "maybe"), "YARDSTICK": ("0", "maybe")})


def has_keys_of(now, then):
    if isinstance(then, dict):
        return all(key in now and has_keys_of(now[key], value) for key, value in then.items())
    return not isinstance(then, list) or all(map(has_keys_of, now, then))


# Scripts read a bisection's JSON. A count is the same on every host.
case.commit("Start")
case.commit("Change nothing")
case.write("counts.txt", "12,346 rows\n")
case.commit("Count more")
found = case.benchgate("bisect", "HEAD~2", "HEAD", "--build", case.build, "-R", "main.rows", "-C",
                       "RelWithDebInfo", "--json").passes().json()
assert found["version"] == 1 and found["subject"] == "Count more", found
assert has_keys_of(found, json.loads(case.read("frozen/bisect/result.json"))), found
