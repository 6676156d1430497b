"""A full disk, a read-only folder or a kill during a save leaves the old baseline whole."""

import os
import shutil

from harness import BENCHGATE, Case, skip

case = Case()
old = "program t_ms\nold 1\n"
case.write("baselines/main.txt", old)
case.write("rows.txt", "program t_ms\n" + "".join(f"row{n} 2\n" for n in range(5000)))
folder = case.source / "baselines"


def save(*wrapper):
    ran = case.run(*wrapper, BENCHGATE, "save", "--from", "rows.txt", "--baseline",
                   "baselines/main.txt")
    assert case.read("baselines/main.txt") == old, ran.output
    return ran


# The write stops part-way, as on a full disk.
save("sh", "-c", 'trap "" XFSZ; ulimit -f 8; exec "$@"', "sh").exits(2).says(
    "cannot write baselines/main.txt")
assert os.listdir(folder) == ["main.txt"]

# Root ignores modes, unless it gives up that right.
folder.chmod(0o555)
save(*(["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
       if os.geteuid() == 0 else [])).exits(2).says("baselines/main.txt", "Permission denied")
folder.chmod(0o755)

if not shutil.which("strace") or case.run("strace", "true").status != 0:
    skip("the other faults need strace")


def injecting(fault):
    return save("strace", "--output=/dev/null", f"--inject={fault}")


injecting("fsync:error=ENOSPC").exits(2).says("No space left on device")
assert os.listdir(folder) == ["main.txt"]
for call in ["write", "fsync"]:
    injecting(f"{call}:signal=KILL").exits(-9)
    assert len(os.listdir(folder)) == 2, "each save clears what the one before it left"
case.benchgate("save", "--from", "rows.txt", "--baseline", "baselines/main.txt").passes()
assert os.listdir(folder) == ["main.txt"]
