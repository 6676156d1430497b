"""PARSE, METRICS, OUTPUT_FILE and hyperfine, each through save, green, a change and red."""

import shutil

from harness import Case, skip

if not shutil.which("hyperfine"):
    skip("hyperfine is not installed")
case = Case()
case.write("table.txt", "backend kernel plain o3 speedup\n"
                        "x86-64 jit collatz 12.0 3.1 3.9x\n"
                        "x86-64 jit gather 0.004 - -x\n"
                        "interp collatz slow slow 1x\n")
case.write("listing.txt", "check\nadd\ncheck\n")
case.write("server.txt", "served 500, waited 250, opened 3\n")
case.write("phases.txt", "[*]\tparse\t1\t12.30ms\n[*] link 1 4ms\n[*] emit 9 900µs 0.1ms/op\n")
case.write("custom.json", '[{"name": "load", "unit": "req/s", "value": 70, "passed": true}]')
case.write("nap.sh", "sleep 0.01\n")
case.ready()
case.save().passes()
case.ctest().passes()
values = {name: figure["value"] for name, figure in case.figures().items()}
assert values.pop("tool/nap/time_ms") >= 10
assert values == {
    "x86-64-jit:collatz/plain_ms": 12, "x86-64-jit:collatz/o3_ms": 3.1,
    "x86-64-jit:collatz/checks": 2, "x86-64-jit:gather/plain_ms": 0.004,
    "x86-64-jit:gather/o3_ms": None, "server/served": 500, "server/wait": 0.25, "server/files": 3,
    "shader/parse_ms": 12.3, "shader/emit_ms": 0.9, "script/load/req_per_second": 70}, values
assert len(case.figures()["tool/nap/time_ms"]["samples"]) == 3


def after(suite, file, old, new):
    """Runs the suite with one file changed."""
    clean = case.read(file)
    case.edit(file, old, new)
    ran = case.ctest("-R", rf"^bench\.{suite}\.")
    case.write(file, clean)
    return ran


def only_failure(name, verdict):
    failures = {n: v for n, v in case.verdicts().items() if v in ("regressed", "changed", "error")}
    assert failures == {name: verdict}, failures


# No floor hides the slowdown of a reported figure.
after("table", "table.txt", "0.004", "0.005").fails()
only_failure("x86-64-jit:gather/plain_ms", "regressed")
after("table", "listing.txt", "add", "check").fails()
only_failure("x86-64-jit:collatz/checks", "changed")
after("table", "table.txt", "12.0", "4.0").fails().says("REFUSING guard speedup")
after("table", "table.txt", "12.0", "1,200").fails().says(":2: '1,200' has a comma")
after("table", "table.txt", "x\n", "\n").fails().says("no line matches")

after("columns", "server.txt", "500", "900").passes()
after("columns", "server.txt", "500", "400").fails()
only_failure("server/served", "regressed")
after("columns", "server.txt", "250", "0.3ms").fails().says("+20.0%")
only_failure("server/wait", "regressed")
after("columns", "server.txt", "opened 3", "opened 2").fails()
only_failure("server/files", "changed")

after("phases", "phases.txt", "4ms", "400ms").passes()
after("phases", "phases.txt", "900µs", "1100us").fails()
only_failure("shader/emit_ms", "regressed")

after("file", "custom.json", "70", "50").fails()
only_failure("script/load/req_per_second", "regressed")
after("file", "custom.json", "true", "false").fails().says("failed its own verification")
case.ctest("-R", "bench.file").passes()
assert (case.build / "out.json").exists()
case.ctest("-R", "bench.file", LAZY="1").fails().says("didn't write", "out.json")

after("hyperfine", "nap.sh", "0.01", "0.5").fails()
only_failure("tool/nap/time_ms", "regressed")
