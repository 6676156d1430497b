"""Programs that crash now and then, leave their work behind, or want the terminal."""

import os
import pty

from harness import BENCHGATE, IS_PORTABLE, Case

case = Case()
case.write("spin.sh", "i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done\n")
case.write("crashes.sh", """read runs <runs; echo $((runs + 1)) >runs
[ $((runs % 10)) -ne 5 ] || kill -SEGV $$
. ./spin.sh
""")


def compare(before, after):
    return case.benchgate("compare", "--tolerance", "300%", before, after)


case.write("runs", "1\n")
compare("sh spin.sh", "sh crashes.sh").exits(2).says("signal 11")
case.write("runs", "1\n")
compare("sh crashes.sh", "sh spin.sh").passes().says("of the reference's runs failed", "signal 11")

ran = case.benchgate("compare", "--json", "sleep 0.1", "sh -c 'sleep 30 & true'").passes()
figure, = ran.json()["figures"]
assert figure["verdict"] == "unjudged" and "a process was left running" in figure["note"], figure
# The portable back end sees only what stays in the process group.
escape = "" if IS_PORTABLE else "setsid"
case.benchgate("measure", "--", "sh", "-c", f"{escape} sleep 30 &").passes().says("left running")
case.benchgate("measure", "--", "sh", "-c", "true & wait").passes().never_says("left running")

for command, status in [(["bash", "--norc", "-i", "-c", "true"], 0), (["cat", "/dev/tty"], 2)]:
    child, terminal = pty.fork()
    if child == 0:
        os.execv(BENCHGATE, [BENCHGATE, "measure", "--timeout", "20s", "--trials", "1", "--",
                             *command])
    ended = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    said = os.read(terminal, 4096)
    assert ended == status and b"timed out" not in said, (command, ended, said)
