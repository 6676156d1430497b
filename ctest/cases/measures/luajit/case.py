"""The suite in bench/luajit goes red when the real JIT is off, or keeps more bounds checks."""

from harness import CHECKOUT, Case

case = Case().ready(f"-DSUITE={CHECKOUT}/bench/luajit")
SOME = ("-R", "gather|guard")
QUICK = {"BENCHGATE_MIN_TIME": "50ms", "BENCHGATE_TRIALS": "3", "BENCHGATE_TOLERANCE": "2000%"}

case.save(*SOME, **QUICK).passes().says("compiled, 0 interpreted")
saved = case.read("baselines/luajit.txt")
case.ctest("-R", "gather", **QUICK).passes()
assert set(case.verdicts()) == {f"jit:gather/{name}" for name in ("plain_ms", "o3_ms", "checks")}

case.ready("-DLUAJIT_FLAGS=-O-abc").ctest("-R", "gather", **QUICK).fails().says("MORE CHECKS")
assert case.verdicts()["jit:gather/checks"] == "changed"

case.ready("-DLUAJIT_FLAGS=-joff").make("bench-save", **QUICK).fails().says(
    "REFUSING guard regions", "REFUSING guard speedup", "REFUSING to save")
assert not case.results()["figures"]
assert case.read("baselines/luajit.txt") == saved
