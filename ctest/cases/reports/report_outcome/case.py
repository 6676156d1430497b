"""junit.xml and report.html carry the run's outcome."""

import json
import re
from xml.etree import ElementTree

from harness import Case

case = Case()
for verdicts, heading, skipped in [
    (["ok", "unjudged"], "passed: 1 ok, 1 unjudged", ["1/t"]),
    (["new"], "inconclusive: 1 new, 0 unjudged", ["outcome"]),
    ([], "inconclusive: 0 unjudged", ["outcome"]),
    (["regressed"], "failed: 1 regressed, 0 unjudged", []),
]:
    case.write("run.json", json.dumps({"version": 1, "dirty": True, "figures": [
        {"row": str(row), "metric": "t", "value": 1, "verdict": verdict}
        for row, verdict in enumerate(verdicts)]}))
    case.benchgate("report", "run.json", "--out", "out").passes()
    junit = ElementTree.fromstring(case.read("out/junit.xml"))
    assert junit.get("name") == f"benchgate {heading}"
    assert [test.get("name") for test in junit.findall(".//testcase[skipped]")] == skipped
    assert int(junit.attrib["tests"]) == len(junit.findall(".//testcase"))
    page = case.read("out/report.html")
    assert f"<title>Benchgate {heading}</title>" in page
    data = json.loads(re.findall('type="application/json">(.*?)</script>', page, re.S)[0])
    assert heading.startswith(data["results"]["outcome"]) and data["results"]["dirty"]
