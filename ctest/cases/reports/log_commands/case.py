"""A program's words are never obeyed by CTest or a CI server, wherever Benchgate quotes them."""

import csv
import json
import re
from xml.etree import ElementTree

from harness import Case

case = Case().ready()
commands = case.read("commands.txt")
OBEYED = r"^\s*::|##\w*\[|section_start:|\[\[ATTACHMENT\||<(CTest|Dart)(?!Measurement type=.num)"


def is_inert(ran):
    assert not re.search(OBEYED, ran.output, re.MULTILINE), ran.command + "\n" + ran.output
    return ran.says("stop-commands", ":sort")


is_inert(case.run("ctest", "--test-dir", case.build, "-T", "test", "--output-on-failure",
                  "--no-compress-output", BENCHGATE_MODE="run").fails())
[sent] = case.build.glob("Testing/*/Test.xml")
tree = ElementTree.parse(sent)
measured = {each.get("name"): each.findtext("Value") for each in tree.iter("NamedMeasurement")}
assert "forged" not in {*measured, *measured.values(), *(each.text for each in tree.iter("Label"))}
assert float(measured["std::sort/t_ms"]) == 7, measured

is_inert(case.make("bench").fails())
is_inert(case.benchgate("report", case.build, "--format", "text"))
is_inert(case.benchgate("measure", "--", "sh", "-c", "cat commands.txt >&2; exit 1"))
is_inert(case.benchgate("scan", "--count", ".", "commands.txt"))
is_inert(case.benchgate("scan", "--count", ".", "--run", "--", "sh", "-c",
                        "cat commands.txt >&2; exit 1"))
is_inert(case.benchgate("selftest", "\n" + commands))
is_inert(case.benchgate("report", case.build, "--format", "markdown"))
assert not re.search(r"^\s*::|##\w*\[", case.report("report.md"), re.MULTILINE)

case.write("run.json", json.dumps({"version": 1, "machine": commands, "notes": [commands],
                                   "figures": [{"row": commands, "metric": "t_ms", "value": 1}]}))
is_inert(case.benchgate("merge", "run.json"))
case.benchgate("history", "add", "history", "run.json").passes()
is_inert(case.benchgate("history", "list", "history"))

# Formats for machines keep their values.
assert is_inert(case.benchgate("merge", "run.json", "--json")).json()["notes"] == [commands]
listed = is_inert(case.benchgate("history", "list", "history", "--json"))
assert listed.json()["runs"][0]["machine"] == commands
for export in [("history", "export", "history"), ("report", "run.json", "--format", "csv")]:
    [line] = csv.DictReader(case.benchgate(*export).stdout.splitlines(keepends=True))
    assert line["row"] == commands
