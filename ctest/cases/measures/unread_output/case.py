"""A program's output is real even when nobody reads it, and never piles up in memory."""

from harness import BENCHGATE, Case

case = Case()


def script(text):
    return ("sh", "-c", text)


# As grep does, it skips its work when it writes to /dev/null.
case.write("search", "test /proc/self/fd/1 -ef /dev/null || sleep $1\n")
case.benchgate("compare", "sh search 0.03", "sh search 0.3").exits(1)

measure = (BENCHGATE, "measure", "--trials", "1", "--warmup", "0", "--")
freed = "until test $(stat -L -c %b /proc/$$/fd/1) -lt 131073; do sleep 0.01; done"
case.run("timeout", "60", *measure, *script(f"head -c 100M /dev/zero; {freed}")).passes()

# A limit on the size of files doesn't apply to it.
limited = script('ulimit -f 100; exec "$@"')
case.run(*limited, "sh", *measure, "head", "-c", "1M", "/dev/zero").passes()
