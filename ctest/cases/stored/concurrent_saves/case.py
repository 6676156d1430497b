"""Saves of one baseline at once lose no row, and leave no other file beside it."""

import fcntl
import os
from concurrent.futures import ThreadPoolExecutor

from harness import Case

case = Case()
folder = case.source / "baselines"
(case.source / "link.txt").symlink_to("baselines/main.txt")
(case.source / "linked").symlink_to("baselines")
paths = ["baselines/main.txt", "link.txt", "linked/main.txt"]
builds = [case.scratch / f"build{n}" for n in range(3)]
for case.build in builds:
    case.configure().passes()


def save(n):
    case.write(f"rows{n}.txt", f"program t_ms\nothers/{n} 1\n")
    case.benchgate("save", "--from", f"rows{n}.txt", "--baseline", paths[n % 3]).passes()


def save_through_ctest(n):
    case.run("ctest", "--test-dir", builds[n], "-R", f"row{n}", BENCHGATE_MODE="save").passes()


def rows():
    return {line.split()[0] for line in case.read("link.txt").splitlines() if line[0] != "#"}


# A long table makes each save slow enough to meet the others.
padding = [f"others/old{n}" for n in range(2000)]
case.write(paths[0], "program t_ms\n" + "".join(f"{row} 1\n" for row in padding))
with ThreadPoolExecutor(15) as pool:
    jobs = [pool.submit(save_through_ctest, n) for n in range(3)]
    jobs += [pool.submit(save, n) for n in range(12)]
for job in jobs:
    job.result()
lost = {*padding, "row0", "row1", "row2", *(f"others/{n}" for n in range(12))} - rows()
assert not lost, lost
assert os.listdir(folder) == ["main.txt"]

# A live writer holds a lock on its temporary file. A killed one holds none.
for name in [".benchgate-654321", ".benchgate-123456", ".benchgate-config", ".benchgate-Notes1"]:
    case.write(f"baselines/{name}", "text")
with open(folder / ".benchgate-123456", encoding="utf-8") as live:
    fcntl.flock(live, fcntl.LOCK_EX)
    save(1)
assert sorted(os.listdir(folder)) == [
    ".benchgate-123456", ".benchgate-Notes1", ".benchgate-config", "main.txt"]
