"""Under add_subdirectory the runner is optimised and the parent is left as it was."""

import json

from consumer import cache_names, declared_tests, gate_holds
from harness import BENCHGATE, CHECKOUT, Case

case = Case("a parent é")
case.environment.update(CXXFLAGS="-O0 -fsanitize=undefined", LDFLAGS="-fsanitize=undefined")
runner_build = case.build / "third-party" / "benchgate" / "runner"


def configure(*arguments):
    return case.configure("-DCMAKE_BUILD_TYPE=Debug", *arguments, generator="Unix Makefiles")


configure("-DCHECKOUT=").passes()
names_before = cache_names(case)

configure(f"-DCHECKOUT={CHECKOUT}", "-DBENCHGATE_ENABLE=OFF").passes()
case.make().passes()
assert not declared_tests(case) and not runner_build.exists()

configure("-DBENCHGATE_ENABLE=ON", f"-DBENCHGATE_EXECUTABLE={BENCHGATE}").passes()
case.make().passes()
gate_holds(case, "steps/count")
assert not runner_build.exists()

configure("-UBENCHGATE_EXECUTABLE").passes().never_says("Warning")
case.make("bench-save").passes().says("Building the Benchgate runner").never_says("warning")
case.make().passes().never_says("Building the Benchgate runner")
gate_holds(case, "steps/count")

tests = declared_tests(case)
assert set(tests) == {"bench.main.steps", "bench.reference", "bench.report"}, list(tests)
assert tests["bench.main.steps"]["command"][0] == str(runner_build / "bin" / "benchgate")
for unit in json.loads((runner_build / "compile_commands.json").read_text()):
    assert "-DNDEBUG" in unit["command"] and "-O0" not in unit["command"], unit
    assert "-fsanitize" not in unit["command"], unit

added = {name for name in cache_names(case) - names_before if not name.startswith("_BENCHGATE")}
assert added == {"BENCHGATE_ENABLE"}, added
case.run("cmake", "--install", case.build, "--prefix", case.scratch / "installed").passes()
assert not (case.scratch / "installed").exists()
