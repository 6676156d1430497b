"""Writers at once lose nothing, on a disk or through git, and a killed one harms no run."""

import json
import resource
import subprocess
import time

from harness import BENCHGATE, Case

case = Case()
case.write("run.json", json.dumps({"version": 1, "commit": "abc", "unix_time": 1000, "figures": [
    {"row": f"row{i}", "metric": "time_ms", "value": i} for i in range(300)]}))


def start(folder, copies=1, **options):
    return subprocess.Popen([BENCHGATE, "history", "add", folder, *["run.json"] * copies],
                            cwd=case.source, stdout=subprocess.PIPE, **options)


def readable_runs(folder):
    listed = case.benchgate("history", "list", folder, "--json").passes().json()
    assert not listed["notes"] and all(run["figures"] == 300 for run in listed["runs"]), listed
    return {run["file"] for run in listed["runs"]}


assert [writer.wait() for writer in [start("together") for _ in range(12)]] == [0] * 12
assert len(readable_runs("together")) == 12

# Killed at moments spread over a writer's work, once it has stored its first run.
earlier = set()
for moment in range(15):
    writer = start("killed", copies=20)
    writer.stdout.readline()
    time.sleep(moment * 0.0003)
    writer.kill()
    writer.wait()
    assert earlier < (now := readable_runs("killed"))
    earlier = now

# The file-size limit kills one for certain in the middle of its write.
writer = start("killed", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
assert writer.wait() != 0
assert readable_runs("killed") == earlier

case.commit("start")
for branch in ["one", "two"]:
    case.git("checkout", "-b", branch, "main")
    assert start("on-git").wait() == 0
    case.commit(branch)
case.git("merge", "one")
assert len(readable_runs("on-git")) == 2
