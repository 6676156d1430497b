"""Both halves of a pair draw the same addresses and hash seed, and each pair draws anew."""

import platform
import shutil

from harness import BENCHGATE, Case, skip, skip_if_portable

skip_if_portable("matched addresses")

case = Case().ready()
if case.run("setarch", platform.machine(), "-R", "true").status != 0:
    skip("this system doesn't let a program's addresses be fixed")
longer = case.scratch / "a-program-with-a-much-longer-path"
shutil.copy(case.build / "draws", longer)
log = case.scratch / "log"


def pairs(*options, before=(), **env):
    """What the two sides drew in each of the last seven pairs: stack, library and hash seed."""
    log.unlink(missing_ok=True)
    case.run(*before, BENCHGATE, "compare", "--min-delta", "1min", *options,
             f"{case.build}/draws {log}", f"{longer} {log} one-more-word", **env).passes()
    lines = [line.split() for line in log.read_text().splitlines()[-14:]]
    return list(zip(lines[::2], lines[1::2]))


STACK, LIBRARY, SEED = range(3)
for options in (("--pairing", "alternate"), ("--measure", "wall,peak_memory")):
    drawn = pairs(*options)
    assert all(first == second for first, second in drawn), drawn
    for kind in (STACK, SEED):
        assert len({first[kind] for first, _ in drawn}) >= 3, drawn

# Each thread's stack is as large as the stack's limit, so 200 only fit while that is left alone.
threads = case.build / "threads"
case.run("sh", "-c", 'ulimit -Ss 8192; ulimit -v 4000000; exec "$@"', "sh", BENCHGATE, "compare",
         "--min-delta", "1min", threads, threads).passes()

assert {first[SEED] for first, _ in pairs(PYTHONHASHSEED="7")} == {"7"}
assert all(first[STACK] != second[STACK] and first[SEED] == "none"
           for first, second in pairs(BENCHGATE_MATCH_DRAWS="0"))

if shutil.which("strace"):
    refusing = ("strace", "-f", "-o", "/dev/null", "-e", "trace=personality", "-e",
                "inject=personality:error=EPERM")
    assert all(first[STACK] != second[STACK] and first[SEED] == second[SEED]
               for first, second in pairs(before=refusing))
