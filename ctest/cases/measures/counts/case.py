"""COUNT, EXPECT, COUNT_JSON, HEADER and OPTIONAL, from add_benchmark to a verdict."""

from harness import Case

HEADER = '{"version": 1}\n'
FILES = {
    "dump.txt": "TRACE 1\n0001 ABC a\n0002 ADD\n0003 ABC b\n",
    "remarks.jsonl": HEADER + '{"function": "sum"}\n{"function": "summary"}\n',
    "optional.jsonl": HEADER + '{"kept": false}\n',
}
case = Case().ready()


def run_with(benchmark, name, text):
    """Runs one benchmark while a file has this text."""
    case.write(name, text)
    ran = case.ctest("-R", f"main.{benchmark}$")
    case.write(name, FILES.get(name, ""))
    return ran


def values():
    return {name: figure["value"] for name, figure in case.figures().items()}


for name, text in FILES.items():
    case.write(name, text)
case.save().passes()
case.ctest().passes().says("no-such-compiler", "Skipped")
assert values().items() >= {"dump/checks": 3, "remarks/count": 1, "optional/count": 0}.items()

# A count fails when it moves either way, and shows where its lines are.
run_with("dump", "dump.txt", FILES["dump.txt"] + "0004 ABC c\n").fails().says(
    "MORE CHECKS dump/checks: baseline 3, now 4", "sh:5: 0004 ABC c", "sh (stderr):1: 0009 ABC")
run_with("dump", "dump.txt", "TRACE 1\n").fails().says("FEWER CHECKS dump/checks")
assert case.verdicts()["dump/checks"] == "changed"
run_with("dump", "dump.txt",
         "\ufeff\x1b[1mTRACE\x1b[0m 1\r\n1 \x1b[31mABC\x1b[0m a\r\n2 ABC b").passes()

# Output in another shape is an error, and so is a probe that fails after a good dump.
run_with("dump", "dump.txt", "Region 1\n").fails().says("no line matches EXPECT '^TRACE'")
assert case.verdicts()["dump/checks"] == "error"
run_with("dump", "dump.txt.after", "exit 4").fails().says("status 4")
run_with("remarks", "remarks.jsonl", '{"version": 2}\n').fails().says("doesn't have version=1")
run_with("remarks", "remarks.jsonl", HEADER + '{"function":\n').fails().says(
    "sh:2: the line is not a JSON object")

# With OPTIONAL, each such fault gives an absent figure. A count that moved still fails.
for name, text in (("optional.jsonl", '{"version": 2}\n'), ("optional.jsonl", HEADER + "oops\n"),
                   ("optional.jsonl.after", "exit 1"), ("optional.jsonl.after", "sleep 600")):
    run_with("optional", name, text).passes().says("OPTIONAL, and absent")
    assert values()["optional/count"] is None
run_with("optional", "optional.jsonl", HEADER + '{"kept": true}\n').fails().says("now 1")
