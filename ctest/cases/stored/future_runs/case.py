"""A run that a wrong clock dated in the future is named, is never the latest, and costs no run."""

import time

from harness import Case

case = Case()
now = int(time.time())
case.write("runs.csv", "commit,unix_time,row,value,unit\n" + "".join(
    f"{commit},{now + hours * 3600},a,1,ms\n"
    for commit, hours in [("old", -2), ("real", -1), ("early", 2), ("wild", 500_000)]))
NAMED = "is dated in the future"


def history(*words):
    return case.benchgate("history", *words).passes().says(NAMED)


history("import", "h", "runs.csv").says("imported 4 runs")
files = sorted((case.source / "h/main").iterdir())
case.benchgate("history", "import", "h", "runs.csv").passes().says("4 already stored")
history("add", "other", files[3])

listed = history("list", "h", "--json").says(files[2].name, files[3].name).json()
assert [run["commit"] for run in listed["runs"]] == ["old", "real"]
for source in ["h", "runs.csv"]:
    history("changes", source).says("of 2 runs")
    latest = case.benchgate("report", source, "--format", "json").passes().says(NAMED).json()
    assert latest["commit"] == "real"

history("prune", "h", "--keep", "1").says("removed 1 run")
assert sorted((case.source / "h/main").iterdir()) == files[1:]
