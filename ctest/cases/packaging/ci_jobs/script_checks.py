"""The scripts' parts, on reports that a small project would not give."""

import contextlib
import io
import json
import sys

from harness import CHECKOUT, Case
from server import GITHUB_LIST, Server

sys.path.insert(0, str(CHECKOUT / "cmake/ci"))

from comments import Api, Thread, compose  # noqa: E402
from findings import findings_in  # noqa: E402
from github import GitHub  # noqa: E402
from gitlab import GitLab  # noqa: E402


def a_report_too_long_is_cut_at_a_line():
    server = Server(None)
    thread = Thread(Api(server.url, "job-token"), GITHUB_LIST, "PATCH",
                    "/repos/team/project/issues/comments", lambda _: True)
    for _ in range(2):
        thread.publish("name", "### Heading\n" + "| é😀 |\n" * 20000, "job-address")
    [body] = server.bodies()
    assert "cut short" in body[:100] and "### Heading" in body and body.endswith("| é😀 |")
    assert 65000 < len(body.encode()) <= 65536


def a_programs_output_is_no_quick_action():
    assert "\n/" not in compose("marker", "<pre>died:\n/close\n/merge</pre>", "job-address")


def the_annotation_is_on_the_largest_cause():
    top = Case().source

    def red(row, *causes, **more):
        return {"suite": "main", "row": row, "metric": "time_ms", "verdict": "regressed",
                "change": 0.25, "file": f"{top}/lib/bench/CMakeLists.txt", "line": 9, **more,
                "causes": [dict(zip(["function", "file", "line"], each)) for each in causes]}

    findings = list(findings_in({"figures": [
        red("own\n::stop-commands::%", ("parse()", "src/a,b.cpp", 42), ("less()", "src/c.cpp", 1)),
        red("above", ("helper()", f"{top}/common/d.h", 7)),
        red("library", ("std::sort()", "/usr/include/c++/algorithm", 5)),
        red("stripped", ("memcpy", "", 0)),
        red("elsewhere", file="/another/runner/CMakeLists.txt"),
        red("rate", reasons=[{"code": "follows_time"}]),
        red("accepted", verdict="accepted")]}, top / "lib", top))
    GitLab().annotate(findings, top)
    issues = json.loads((top / "code-quality.json").read_text())
    assert [(each["location"]["path"], each["location"]["lines"]["begin"]) for each in issues] == [
        ("lib/src/a,b.cpp", 42), ("common/d.h", 7), ("lib/bench/CMakeLists.txt", 9),
        ("lib/bench/CMakeLists.txt", 9), ("lib/CMakeLists.txt", 1)]
    assert len({each["fingerprint"] for each in issues}) == 5

    with contextlib.redirect_stdout(io.StringIO()) as log:
        GitHub().annotate(findings[:1], top)
        GitLab().tell("error", "a\nsection_start:1:x\r\x1b[0K")
    assert log.getvalue() == (
        "::error title=Benchgate,file=lib/src/a%2Cb.cpp,line=42::main own%0A::stop-commands::%25"
        "/time_ms: regressed, +25.0%25; the largest cause is parse()\n"
        "Benchgate error: a section_start:1:x  [0K\n")


ALL = [a_report_too_long_is_cut_at_a_line, a_programs_output_is_no_quick_action,
       the_annotation_is_on_the_largest_cause]
