"""A project's own add_benchmark and bench are left alone."""

from harness import Case

case = Case()
case.configure().passes().says("own command got theirs", "ours is benchgate_bench")
case.make("bench").passes().says("the project's own target").never_says("ours/time_ms")
case.make("benchgate_bench").passes().says("ours/time_ms")
