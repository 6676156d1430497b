"""A run that goes wrong is an error with its cause, gives no figure, and leaves nothing behind."""

import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

from harness import BENCHGATE, IS_PORTABLE, Case


def is_alive(id_file):
    """Only on Linux does the runner reap an orphan. Elsewhere init does, when it will."""
    process = Path("/proc", id_file.read_text().strip())
    deadline = time.monotonic() + (30 if IS_PORTABLE else 0)
    while process.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    return process.exists()


# The portable back end ends only what stays in the process group.
ESCAPE = "" if IS_PORTABLE else "setsid"

case = Case().ready(f"-DESCAPE={ESCAPE}")
case.save().fails().says("killed by signal 11", "<&]]> end", "exited with status 1",
                         "timed out after 2 s", "doesn't grow with {reps}", "was not found",
                         "bench.main.liar (Failed)", "REFUSING to save")
assert [(f["verdict"], f["value"]) for f in case.figures().values()] == [("error", None)] * 6
assert not is_alive(case.build / "orphan")
assert not (case.source / "baselines").exists()
assert "killed by signal 11" in "".join(ElementTree.fromstring(case.report("junit.xml")).itertext())

orphan = case.scratch / "orphan"
script = f"{ESCAPE} sleep 600 & echo $! > {orphan}.new; mv {orphan}.new {orphan}; wait"
with subprocess.Popen([BENCHGATE, "measure", "--", "sh", "-c", script],
                      preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as runner:
    while not orphan.exists():
        time.sleep(0.01)
    runner.send_signal(signal.SIGINT)
    assert runner.wait() == -signal.SIGINT and not is_alive(orphan)
