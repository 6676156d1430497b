"""What a reviewer needs is in each report for people, and files for programs keep plain numbers."""

import html
import json
import re
from xml.etree import ElementTree

from harness import Case

case = Case()
FUNCTION = "std::map<int, <b>x</b>>::find"
TRAILER = "Benchgate-Accept: micro/* +25% <reason>"
GATE = [{"suite": "main", "subject": "benchmark parse", "setting": "TOLERANCE", "before": "5%",
         "now": "<i>50%|"},
        {"suite": "main", "subject": "suite main", "setting": "REPORT_ONLY", "before": "",
         "now": "ON"},
        {"suite": "main", "subject": "guard jitted", "setting": "", "before": "", "now": ""}]


def figure(row, change, verdict="ok", before=10, **more):
    return {"suite": "main", "row": row, "metric": "time_ms", "unit": "ms", "better": "lower",
            "baseline": before, "value": before * (1 + change), "verdict": verdict,
            "paired": {"method": "alternate", "pairs": 9, "estimate": change,
                       "low": change - 0.01, "high": change + 0.01}, **more}


def reports(**results):
    case.write("run/results.json", json.dumps({"version": 1, **results}))
    return {name: case.benchgate("report", "run", "--format", name).passes().stdout
            for name in ["text", "markdown", "junit", "html", "json"]}


accept = {"code": "how_to_accept", "facts": ["micro/*", "+25%"]}
reds = [figure(f"micro/{n}", 0.2, "regressed", reasons=[accept]) for n in range(31)]
reds[30].update(reasons=[accept, {"code": "has_causes"}], causes=[
    {"function": FUNCTION, "file": "/p/parse.cpp", "line": 12, "change": 1.2}])
red = reports(figures=reds)
CAUSE = f"/p/parse.cpp:12: note: +1.200 ms in {FUNCTION}"
assert f"\n{CAUSE}\n" in red["text"], red["text"]
for text in [red["text"], html.unescape(red["markdown"])]:
    assert text.count("Benchgate-Accept") == 1 and text.index(CAUSE) < text.index(TRAILER), text
failure = ElementTree.fromstring(red["junit"]).findall(".//failure")[30].text
assert failure.index(CAUSE) < failure.index(TRAILER), failure
assert not any("<b>" in red[name] for name in ["markdown", "junit", "html"])

figures = [figure("parse", -0.04), figure("write", 0.08), figure("all", 0.5, method="sum"),
           figure("copy", 0, before=13755574073, metric="rate", unit="B/s", better="higher")]
green = reports(figures=figures, gate_changes=GATE)
for name in ["text", "markdown", "junit", "html"]:
    for words in ["geometric mean of 2 times: +1.8% (not judged)", "13.76 GB/s",
                  "-4.0%, between -5.0% and -3.0%, so faster"]:
        assert words in green[name], (words, green[name])
assert "13755574073" in green["json"] and "GB/s" not in green["json"]
assert green["text"].endswith("""changes to the gate:
  benchmark parse in suite main: TOLERANCE was 5%, now <i>50%|
  suite main: REPORT_ONLY was not set, now ON
  guard jitted in suite main: removed
passed: 4 ok, 0 unjudged
"""), green["text"]
assert """| `benchmark parse in suite main` | `TOLERANCE` | `5%` | <code>&lt;i&gt;50%&#124;</code> |
| `suite main` | `REPORT_ONLY` | not set | `ON` |
| `guard jitted in suite main` |  | declared | **removed** |
""" in green["markdown"], green["markdown"]
assert re.findall("^#### (.*)", green["markdown"], re.MULTILINE) == [
    "⚠️ Changes to the gate", "Gains within the tolerance", "Totals"]

# Each shard reports the changes to the gate that it sees.
for shard in (1, 2):
    case.write(f"shard{shard}.json", json.dumps({
        "version": 1, "shard": {"index": shard, "count": 2}, "figures": [figures[shard]],
        "gate_changes": GATE[shard - 1:shard + 1]}))
merged = case.benchgate("merge", "shard1.json", "shard2.json", "--out", "out").passes()
assert merged.stdout.count("REPORT_ONLY was") == 1, merged.stdout
assert json.loads(case.read("out/results.json"))["gate_changes"] == GATE
assert "13755574073" in case.benchgate("report", "run", "--format", "csv").stdout
