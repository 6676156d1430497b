"""The report describes each invocation alone, under every way of calling ctest."""

from harness import Case

case = Case().ready()
case.write("guard.txt", "ready\n")
case.write("work.txt", "step\n")
case.save("-j4").passes()
all_ok = {f"{name}/count": "ok" for name in ["first", "left", "right", "inner"]}

case.ctest("-j4", "--schedule-random").passes()
assert case.verdicts() == all_ok, case.verdicts()

case.ctest("--repeat", "until-fail:2").passes()
assert len(case.results()["figures"]) == 4 and case.verdicts() == all_ok, case.results()

case.write("work.txt", "step\nstep\n")
case.ctest("--repeat", "until-pass:2").fails()
assert case.verdicts() == {**all_ok, "first/count": "changed"}, case.verdicts()

case.write("work.txt", "step\n")
case.run("ctest", "--test-dir", case.build, "--rerun-failed").passes().never_says("bench.main.left")
assert case.verdicts() == {"first/count": "ok"}, case.verdicts()

# CTest skips clean-up tests here, so no report is better than the green one from before.
case.write("work.txt", "step\nstep\n")
case.ctest("--stop-on-failure").fails().says("MORE COUNT")
assert not (case.build / "bench-results" / "junit.xml").exists()
case.write("work.txt", "step\n")

case.run("ctest", "--preset", "unit").passes().says("0 tests failed out of 1").never_says("bench.")
case.run("ctest", "--preset", "bench").passes().never_says(": unit")

# From sub/ CTest can't see the guard's test, and the benchmark must still not run without it.
case.run("ctest", "--test-dir", case.build / "sub", "--no-tests=error").passes()
assert case.verdicts() == {"inner/count": "ok"}, case.verdicts()
case.write("guard.txt", "")
(case.source / "inner-ran").unlink()
case.run("ctest", "--test-dir", case.build / "sub", "--verbose").fails().says("REFUSING")
assert not (case.source / "inner-ran").exists()
