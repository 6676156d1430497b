"""The stored rule and the baseline file, on figures that no clock touches."""

from harness import Case

case = Case()
for name in ("plain", "loose", "flaky", "queue"):
    case.write(f"{name}.txt", "10\n")
case.write("lines.txt", "ABC\nABC\n")
case.ready("-DCMAKE_BUILD_TYPE=Release").save().passes()
saved = case.read("baselines/main.txt")
case.ctest().passes().says("bench.main.absent (Skipped)", "bench.main.flaky (Skipped)")
case.ctest(BENCHGATE_STRICT="1").fails().says("absent/time_ms", "BENCHGATE_STRICT=1")

# Each limit applies to its own figures, and the environment beats them all.
for name in ("plain", "loose", "flaky"):
    case.write(f"{name}.txt", "13\n")
case.ctest().fails().says("REGRESSED plain/time_ms: baseline 10.00 ms, now 13.00 ms, +30.0%")
assert [case.verdicts()[f"{name}/time_ms"] for name in ("plain", "loose", "flaky")] == [
    "regressed", "ok", "unjudged"]
case.ctest(BENCHGATE_TOLERANCE="0.35").passes()
case.ctest(BENCHGATE_MIN_DELTA="4ms").passes()
case.ctest(BENCHGATE_MODE="run").passes()
case.ctest(BENCHGATE_TOLERANCE="35").fails().says("BENCHGATE_TOLERANCE: '35' is ambiguous")
case.ctest(BENCHGATE_MODE="chek").fails().says("BENCHGATE_MODE: 'chek'")
assert case.read("baselines/main.txt") == saved

case.ctest(BENCHGATE_TOLERENCE="35%").fails().says("BENCHGATE_TOLERENCE is set, but")

# Clearing the last run's reports leaves the user's own files.
own_file = case.build / "bench-results" / "notes.txt"
own_file.write_text("mine")
case.save("-R", "report").passes().says("nothing was saved")
assert own_file.exists() and not own_file.with_name("main.txt").exists()

# A save of one benchmark keeps the rows of the others.
case.save("-R", "plain").passes()
case.ctest().passes()
assert [case.figures()[f"{name}/time_ms"]["baseline"] for name in ("plain", "loose")] == [13, 10]

# A figure that looks worse gets one more try, and keeps its best value.
case.write("queue.txt", "30\n11\n40\n")
case.ctest("-R", "queue").passes().says("now 11.00 ms")
case.write("queue.txt", "30\n11\n")
case.ctest("-R", "queue", BENCHGATE_RETRIES="0").fails()
assert list(case.verdicts()) == ["queue/time_ms"]

case.write("lines.txt", "ABC\nABC\nABC\n")
case.ctest("-R", "lines").fails().says("MORE CHECKS")
case.write("lines.txt", "none\n")
case.ctest("-R", "lines").fails().says("FEWER CHECKS", "on purpose")
case.write("lines.txt", "ABC\nABC\n")

# Rows come and go without failing, and a save drops the gone.
case.edit("CMakeLists.txt", "ITEMS plain loose", "ITEMS plain fresh")
case.write("fresh.txt", "1\n")
case.ready().ctest().passes()
assert (case.verdicts()["loose/time_ms"], case.verdicts()["fresh/time_ms"]) == ("gone", "new")
case.save().passes().says("it no longer holds loose/time_ms")
assert "loose" not in case.read("baselines/main.txt")

# Times from another machine or configuration are not judged, but counts are.
good = case.read("baselines/main.txt")
case.edit("baselines/main.txt", "# machine: ", "# machine: another ")
case.ctest().fails().says("bench.main.plain (Skipped)", "bench.report (Failed)",
                          "BENCHGATE_PROFILE", "BENCHGATE_AGAINST")
assert case.verdicts()["lines/checks"] == "ok"
case.ctest(BENCHGATE_STRICT="0").passes()
case.save("-R", "plain").fails().says("REFUSING to save")
case.ctest(BENCHGATE_PROFILE="here").fails().says("BENCHGATE_PROFILE=here cmake --build")
case.save(BENCHGATE_PROFILE="here").passes().says("baselines/main.here.txt")
case.ctest(BENCHGATE_PROFILE="here").passes()

# A damaged baseline names its line, and nothing overwrites it.
damaged = good + "plain2 oops\n"
case.write("baselines/main.txt", damaged)
case.ctest().fails().says(f"main.txt:{len(damaged.splitlines())}:")
case.save().fails().says("REFUSING to save")
assert case.read("baselines/main.txt") == damaged

case.write("baselines/main.txt", good)
case.ready("-DCMAKE_BUILD_TYPE=Debug").ctest().fails().says("configuration Release", "is Debug")
