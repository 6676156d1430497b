"""`benchgate scan` on a simulator's trace: from a file, a pipe and a program."""

from harness import Case

RED, YELLOW = "\x1b[31m", "\x1b[33m"


def lines(tile, commands):
    return "".join(
        f"t[{tile}]: 0x0004d200 (0x19e00000): __vertexCode_3_.text.__runCodelet_ops__Scale___half"
        f" + 8:   {'- ' if command == '-' else 'mul      $m0, $m3, 2'} m @ 77\n"
        for command in commands)


case = Case()
trace = ("simulator 1.0\n" + lines("0.0", "m---") + lines("10.0", "m-----m") + lines("0.0", "---m")
         + lines("10.0", "------"))
case.write("stalls.txt", trace)
case.write("clean.txt", lines("0.0", "m-----m-------m"))


def scan(*arguments, **options):
    return case.benchgate("scan", "--preset", "poplar-stalls", *arguments, **options)


found = scan("stalls.txt").exits(1).never_says("\x1b").never_says("simulator 1.0").says(
    "tile selected marked longest runs 0.0 8 6 6 1 10.0 13 11 6 1",
    "2 runs of exactly 6 marked lines",
    "stalls.txt:3: a run of 6 to line 15 in tile 0.0, ended by: t[0.0]",
    "stalls.txt:17: a run of 6 to line 22 in tile 10.0, at the end")
scan("clean.txt").passes().says("0 runs")
scan("--run-length", "5+", "clean.txt").exits(1).says("2 runs of at least 5")
scan("--where", "tile=0.0", "stalls.txt").exits(1).says("1 run of").never_says("t[10.0]")
scan("--where", "tile=7.0", "stalls.txt").passes().says("WHERE selected no line")
scan("--quiet", "-", stdin=trace.encode()).exits(1).says("stdin:3:").never_says("2: t[")
assert scan("--json", "stalls.txt").exits(1).json()["figures"][0]["value"] == 2

# The self-check turns the exit status round.
scan("--expect-runs", "stalls.txt").passes()
scan("--expect-runs", "clean.txt").exits(1).says("--expect-runs asks for at least one")

coloured = scan("--color", "stalls.txt", NO_COLOR="1").stdout.splitlines()
assert sum(line.startswith(RED) for line in coloured) == 17
assert [line.split()[0] for line in coloured if line.startswith(YELLOW)] == [YELLOW + "16!"]
scan("--color=never", "stalls.txt").exits(1).never_says("\x1b")

for messy in (trace.replace("\n", "\r\n").encode("utf-8-sig"), trace.encode("utf-16"),
              trace.replace("- ", RED + "-\x1b[0m ").encode()):
    (case.source / "stalls.txt").write_bytes(messy)
    assert scan("stalls.txt").exits(1).stdout == found.stdout

# A trace's own control codes never reach the terminal.
case.write("titled.txt", "op \x1b]0;title\x07\n")
case.benchgate("scan", "--count", "op", "titled.txt").exits(1).never_says("\x1b")

# Output in another shape is never "0 stalls".
case.write("other.txt", "tile 0: nop\n")
scan("other.txt").exits(2).says("other.txt: no line matches the line format", "tile 0: nop")
scan("--expect-runs", "other.txt").exits(2)
case.benchgate("scan", "--count", "stall", "other.txt").exits(2).says("no line matches")
case.benchgate("scan", "--count", "stall", "--expect", "^tile", "other.txt").passes()
scan("missing.txt").exits(2).says("missing.txt")
scan("/dev/zero").exits(2).says("/dev/zero:1: the line is over the limit")

# A program runs with colour off, and its exit status counts.
scan("--run", "--", "sh", "-c", 'test "$NO_COLOR" = 1 && cat stalls.txt >&2').exits(1)
scan("--run", "--", "sh", "-c", "cat clean.txt; exit 3").exits(2).says("status 3")
