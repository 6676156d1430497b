"""Two ctest runs at once keep their results apart, and a killed runner shows in the report."""

import time
from concurrent.futures import ThreadPoolExecutor

from harness import Case

case = Case().ready()
case.save().passes()
baseline = case.read("baselines/main.txt")
held = case.build / "held"

with ThreadPoolExecutor() as pool:
    first = pool.submit(case.ctest, "-R", "one", HOLD="one")
    while not held.exists() and not first.done():
        time.sleep(0.05)
    try:
        case.ctest("-R", "two").passes()
        assert case.verdicts() == {"two/count": "ok"}, case.verdicts()
    finally:
        held.unlink()
    first.result().passes()
assert case.verdicts() == {"one/count": "ok"}, case.verdicts()

# A time-out that the user gives the test kills the runner with no chance to write anything.
case.write("CMakeLists.txt", case.read("CMakeLists.txt") +
           "set_tests_properties(bench.main.one PROPERTIES TIMEOUT 5)\n")
case.ready().save(HOLD="one").fails().says("Timeout")
held.unlink()
errors = [name for name, verdict in case.verdicts().items() if verdict == "error"]
assert len(errors) == 1 and errors[0].startswith("one/"), case.results()
assert "<error" in case.report("junit.xml")
assert case.read("baselines/main.txt") == baseline
