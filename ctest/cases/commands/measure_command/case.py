"""benchgate measure, compare and doctor."""

import os
import pty
import subprocess
import sys

from harness import BENCHGATE, Case

case = Case()


def value(*arguments):
    return case.benchgate("measure", "--json", *arguments).passes().json()["figures"][0]["value"]


result = case.benchgate("measure", "--trials", "3", "--json", "--", "sh", "-c",
                        'test "$0|$1|$2" = "[a,b]||--json"', "[a,b]", "", "--json").passes().json()
assert len(result["figures"][0]["samples"]) == 3
case.benchgate("measure", "--", "false").exits(2).says("exited with status 1")
case.benchgate("measure", "--trails", "3", "--", "true").exits(2)
case.benchgate("measure", "--timeout", "3", "--", "true").exits(2).says("--timeout", "ambiguous")

# With {reps}, the value is that of one repetition, and not of a whole run.
assert value("--trials", "1", "--", "sh", "-c", "sleep 0.1; sleep {reps}e-3") < 20

# The runner holds the 100 MB of input, and none of that may count as the program's.
big = case.scratch / "big"
big.write_bytes(b"x" * 100_000_000)
PEAK = ("--measure", "peak_memory", "--trials", "1")
assert value(*PEAK, "--", sys.executable, "-c", "b'x' * 200_000_000") > 190_000
assert value(*PEAK, "--input-file", big, "--input", "y", "--", "true") < 3000
case.benchgate("measure", *PEAK, "--", "/etc/passwd").exits(2).says("Permission denied")

terminal, program_side = pty.openpty()
subprocess.run([BENCHGATE, "measure", "--", "true"], stderr=program_side, check=True,
               env={**case.environment, "TERM": "xterm"})
assert b"trial 2 of 5" in os.read(terminal, 4096)
case.benchgate("measure", "--", "true").passes().says("time_ms").never_says("trial 2")

WIDE = ("compare", "--tolerance", "300%")
case.benchgate(*WIDE, "sleep 0.02", "sleep 0.4").exits(1).says("REGRESSED", "alternate")
case.benchgate(*WIDE, "sleep 0.02", "sleep '0.02'").passes().says("at most")
case.benchgate(*WIDE, "false", "true").exits(2)

case.benchgate("doctor").passes().says("hardware counters", "from run to run", "shared-core")
