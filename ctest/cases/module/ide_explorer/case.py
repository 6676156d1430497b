"""What a test explorer does: list the tests, jump to each one's line, and run one alone."""

import re

from harness import Case

case = Case().ready()
case.write("work.txt", "step\n")
case.save().passes()


def files():
    return {path: path.stat().st_mtime_ns for path in case.scratch.rglob("*")
            if path.is_file() and "Testing" not in path.parts}


before = files()
listing = case.run("ctest", "--test-dir", case.build, "--show-only=json-v1").passes()
assert files() == before and listing.output == listing.stdout

graph = listing.json()["backtraceGraph"]
tests = {test["name"]: test for test in listing.json()["tests"]}


def outermost_call(test):
    node = graph["nodes"][test["backtrace"]]
    while "line" in graph["nodes"][node["parent"]]:
        node = graph["nodes"][node["parent"]]
    return graph["files"][node["file"]], node["line"]


for name, file, line in [("steps", "CMakeLists.txt", 6), ("absent", "CMakeLists.txt", 7),
                         ("guard.ready", "CMakeLists.txt", 8), ("inner", "sub/CMakeLists.txt", 2)]:
    assert outermost_call(tests[f"bench.main.{name}"]) == (str(case.source / file), line), name


def alone(name):
    return case.run("ctest", "--test-dir", case.build, "-T", "test", "--output-on-failure",
                    "--no-tests=error", "-R", f"^{re.escape(name)}$")


def test_xml():
    tag = (case.build / "Testing" / "TAG").read_text().split()[0]
    return (case.build / "Testing" / tag / "Test.xml").read_text()


for name in tests:
    alone(name).passes()

alone("bench.main.absent").passes().says("Skipped")
assert "SKIP_REGULAR_EXPRESSION_MATCHED" in test_xml()

case.write("work.txt", "step\nstep\n")
alone("bench.main.steps").fails().says(
    "MORE COUNT steps/count", f"{case.source}/CMakeLists.txt:6: error: steps/count changed")
assert re.search(r'name="steps/count">\s*<Value>2</Value>', test_xml()), test_xml()
