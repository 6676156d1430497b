"""TRACE, MODULE, TRACE_INPUT and PER_CALL, from add_benchmark to a verdict."""

from harness import Case, skip

case = Case()
if "can't replay" in case.benchgate("replay", "nap.yaml").output:
    skip("this build has no replay")
case.configure().passes()

# The targets build the module, though `all` doesn't.
case.make("bench-save", BENCHGATE_MIN_TIME="100ms").passes()
case.ctest(BENCHGATE_STRICT="1").passes()
figures = case.figures()
assert set(figures) == {
    "model/scale/time_ms", "model/scale/cpu_ms", "model/nap/time_ms", "model/nap/cpu_ms",
    "detail/nap/time_ms", "detail/nap/cpu_ms", "detail/nap/peak_kib", "detail/nap/call1_nap_share"}
assert len(figures["model/nap/time_ms"]["samples"]) == 3
assert figures["model/nap/time_ms"]["value"] >= 5
assert figures["detail/nap/peak_kib"]["min_delta"] == 512
assert figures["detail/nap/call1_nap_share"]["value"] == 100
baseline = case.read("baselines/main.txt")

case.ctest(CRASH="1").fails().says("nap.yaml:4: the call of module.nap was killed by signal 6")
assert case.verdicts()["model/nap/time_ms"] == "error"
assert case.verdicts()["model/scale/time_ms"] in ("ok", "improved")
case.ctest("-R", "model", HANG="1", BENCHGATE_TIMEOUT="3s").fails().says(
    "nap.yaml:4: the call of module.nap timed out after 3 s")

case.edit("kernels.cpp", "milliseconds(5)", "milliseconds(200)")
case.make("bench-check").fails().says("model/nap/time_ms regressed")
assert case.verdicts()["model/scale/time_ms"] in ("ok", "improved")

case.edit("kernels.cpp", "milliseconds(200)", "milliseconds(5)")
case.edit("kernels.cpp", "* factor", "+ factor")
case.make("bench-save").fails().says("scale.yaml:10: result 0 of the call of module.scale is wrong")
assert case.read("baselines/main.txt") == baseline
