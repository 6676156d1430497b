"""Only a byte-order mark makes bytes UTF-16, and any bytes give valid JSON."""

import json
import subprocess

from harness import BENCHGATE, Case

case = Case()


def count(pattern, output):
    ran = case.benchgate("scan", "--json", "--count", pattern, "-", stdin=output)
    return ran.json()["figures"][0]["value"]


assert count(r"^a\x00b\x00$", b"a\0b\0") == 1
assert count(r"^\x00a\x00b$", b"\0a\0b") == 1
assert count("^ab$", b"\xff\xfea\0b\0") == 1

report = '[{"name": "é", "unit": "ms", "value": 1}]'
case.benchgate("import", "-", stdin=report.encode("utf-16")).passes().says('"row": "é"')
case.benchgate("import", "-", stdin=report.encode("utf-16-le")).exits(2)
printed = subprocess.check_output([BENCHGATE, "import", "--suite", b"\xff\x01", "-"],
                                  input=report.encode("latin-1"))
figure = json.loads(printed.decode("utf-8"))["figures"][0]
assert (figure["suite"], figure["row"]) == ("\ufffd\x01", "\ufffd")

# Some tools leave a control character in a JSON string as it is.
raw = case.benchgate("import", "-", stdin=b'[{"name": "a\tb\x01",\t"unit": "ms", "value": 1}]')
assert raw.passes().json()["figures"][0]["row"] == "a\tb\x01"
