"""A project's own add_benchmark and bench are left alone."""

from harness import Case
from two_commits import TOOL, project

case = Case()
case.configure().passes().says("own command got theirs", "ours is benchgate_bench")
case.make("bench").passes().says("the project's own target").never_says("ours/time_ms")
case.make("benchgate_bench").passes().says("ours/time_ms")

case = project(TOOL + "set_target_properties(tool PROPERTIES OUTPUT_NAME bench)")
case.ready().make("benchgate_bench").passes().says("lines/count")
case.ready("-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=bin").make("bench").passes().says("lines/count")
