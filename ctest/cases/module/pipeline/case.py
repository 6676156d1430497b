"""MATRIX, DEPENDS and SUM."""

from harness import Case

case = Case()
for name, time in {"a0": 1, "a2": 2, "b0": 3, "b2": 4, "link0": 5, "link2": 6}.items():
    case.write(f"{name}.time", f"{time}\n")
case.ready()

# A late step runs alone, and so does a sum.
case.ctest("-R", "link/2", BENCHGATE_MODE="run").passes()
assert list(case.figures()) == ["link/2/link_ms"] and not (case.build / "a0.out").exists()
case.ctest("-R", "total", BENCHGATE_MODE="run").passes()
assert {name: f["value"] for name, f in case.figures().items()} == {"total/compile_ms": 10}

case.save("-j", "4").passes()
assert len(case.figures()) == 7 and "total" in case.report("report.md")

case.write("a2.time", "9\n")
case.ctest().fails()
assert {name for name, verdict in case.verdicts().items() if verdict != "ok"} == {
    "module/a/2/compile_ms", "total/compile_ms"}

(case.source / "a2.time").unlink()
case.ctest().fails().says("it DEPENDS on module/a/2, which failed", "is missing")
assert {name.rsplit("/", 1)[0] for name, verdict in case.verdicts().items()
        if verdict == "error"} == {"module/a/2", "link/2", "total"}

case.edit("CMakeLists.txt", "module/*/compile_ms", "modul/*/compile_ms")
case.ready().ctest("-R", "total").fails().says("has no part")
