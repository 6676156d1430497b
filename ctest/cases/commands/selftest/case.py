"""`benchgate selftest` gets the expected result for each doctored table."""

from harness import Case

ran = Case().benchgate("selftest").passes().says("selftest: 11 passed, 0 failed")
assert ran.stdout.count("expected fail, got fail") == 5, ran.stdout
