"""Each kind of guard, and what it stops."""

from harness import Case

case = Case()
REGIONS = "compiled a\n" * 4 + "interpreted b\n"
case.write("regions.txt", REGIONS)
case.write("table.txt", "jit fib 10 4\ninterp fib 40 -\n")
case.ready().save().passes().says("4 compiled, 1 interpreted", "2.50 times as fast")
saved = case.read("baselines/vm.txt")
timed = case.build / "sub" / "timed"


def failed_guards():
    return [guard["name"] for guard in case.results()["guards"] if not guard["passed"]]


def refuses_to_save(*arguments):
    ran = case.save(*arguments).fails().says("REFUSING to save")
    assert case.read("baselines/vm.txt") == saved
    return ran


# Without its region guard a benchmark is never timed, even where CTest can't see the guard.
case.write("regions.txt", "interpreted b\n")
timed.unlink()
case.ctest("-R", "table").fails().says("REFUSING guard regions: counted 0", "is the JIT on?",
                                       "CMakeLists.txt:8: error:")
case.run("ctest", "--test-dir", case.build / "sub", "-V").fails().says("REFUSING to time it")
assert not timed.exists() and failed_guards() == ["regions"]
assert "regions" in case.report("junit.xml")
refuses_to_save()
case.write("regions.txt", REGIONS)

# Exactly twice as fast is not under half. A guard that -R left out still blocks the save.
case.write("table.txt", "jit fib 10 5\ninterp fib 40 -\n")
refuses_to_save("-R", "table").says("the guard speedup failed")

case.write("table.txt", "jit fib 10 -\ninterp fib 51 -\n")
case.ctest("-R", "guard").fails().says("jit:fib/o3_ms is missing", "it must be at most 50.00 ms")
assert failed_guards() == ["speedup", "budget"]

# A back end that didn't build: its guard is skipped, its row is gone, and no save goes without it.
case.write("table.txt", "interp fib 40 -\n")
case.ctest().passes().says("bench.vm.guard.speedup (Skipped)")
assert case.verdicts()["jit:fib/o3_ms"] == "gone"
refuses_to_save().says("REQUIRE_ROWS 'jit:*'")

case.edit("CMakeLists.txt", "BY 2 OPTIONAL", "BY 2")
case.ready().ctest().fails().says("no benchmark of the suite gave the row jit:fib")
