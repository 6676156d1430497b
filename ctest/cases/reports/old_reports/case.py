"""A run that can't write leaves no earlier run's report to be taken for its own."""

import os
import shutil

from consumer import declared_tests
from harness import BENCHGATE, Case

case = Case().ready()
case.save().passes()
shutil.copy(case.build / "bench-results/results.json", case.source / "run.json")
CHECK = ["check", "--rows", "run.json", "--baseline", "baselines/main.txt"]


def on_a_full_disk(*command, blocks=0):
    return case.run("sh", "-c", f'trap "" XFSZ; ulimit -f {blocks}; exec "$@"', "sh", *command)


for command in [["merge", "run.json"], ["report", "run.json"],
                [*CHECK, "--junit", "out/junit.xml"], ["report", "run.json", "--format", "md"]]:
    command += ["--out", "out" if len(command) == 2 else "out/one"]
    case.benchgate(*command).passes()
    case.write("out/mine.txt", "a user's file")
    on_a_full_disk(BENCHGATE, *command).exits(2).says("cannot write")
    assert os.listdir(case.source / "out") == ["mine.txt"], command

# With room for only the small reports, those name the failure.
on_a_full_disk(BENCHGATE, "merge", "run.json", "--out", "out", blocks=16).exits(2)
assert "Benchgate failed" in case.read("out/report.md") and "report.html" in case.read(
    "out/report.md")

on_a_full_disk(*declared_tests(case)["bench.reference"]["command"]).exits(2)
assert not os.listdir(case.build / "bench-results")
case.benchgate("report", case.build).exits(2)

# Not even the run's own folder can be made.
case.ctest().passes()
shutil.rmtree(case.build / "benchgate/runs")
(case.build / "benchgate/runs").touch()
case.ctest().fails()
assert not os.listdir(case.build / "bench-results")

# A table is stale too once the rows can't be read. A link stays, and leads to no old text.
(case.source / "link.txt").symlink_to("table.txt")
case.benchgate(*CHECK, "--out", "link.txt").passes()
case.benchgate("check", "--rows", "lost.json", *CHECK[3:], "--out", "link.txt").exits(2)
assert (case.source / "link.txt").is_symlink() and case.read("table.txt") == ""

# An input is never removed.
run = case.read("run.json")
case.write("own/results.json", run)
on_a_full_disk(BENCHGATE, *CHECK, "--out", "run.json").exits(2)
on_a_full_disk(BENCHGATE, "report", "own").exits(2)
on_a_full_disk(BENCHGATE, "report", "own", "--format", "json", "--out", "own/results.json").exits(2)
case.benchgate("merge", "own", "--out", "own").exits(2)
case.benchgate(*CHECK, "--junit", "run.json").exits(2).says("would overwrite the rows")
assert case.read("run.json") == case.read("own/results.json") == run
