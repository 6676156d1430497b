"""Arguments, the environment and a program's output reach the console, and nothing published."""

import json

from two_commits import project

# Each way in has a word of its own.
case = project("""
add_benchmark(fails COMMAND sh fail.sh --token=secret-argument
              WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
add_benchmark(unverified COMMAND echo secret-verified VERIFY done)
add_benchmark(prepared COMMAND true PREPARE false secret-prepare)
add_benchmark(set_up COMMAND true SETUP false secret-setup)
add_benchmark(counted COMMAND cat ${CMAKE_SOURCE_DIR}/log.txt COUNT password)
add_benchmark(unexpected COMMAND echo secret-unexpected COUNT x EXPECT ready)
add_benchmark(unreadable COMMAND echo time secret-cell PARSE "time (?<time_ms>.*)")
add_benchmark(reported COMMAND sh -c "cat ${CMAKE_SOURCE_DIR}/report.json"
              FORMAT google-benchmark)
add_benchmark(other_work COMMAND echo ENVIRONMENT KEY=secret-old-key COUNT x)
add_benchmark_suite(guarded)
add_benchmark_guard(holds SUITE guarded COMMAND true secret-old-guard)
add_benchmark(behind SUITE guarded COMMAND true COUNT x)
""", languages="NONE")
case.write("fail.sh", 'echo "no entry for $PASSWORD" >&2; exit 3\n')
case.write("log.txt", "")
case.write("report.json", json.dumps({"benchmarks": [
    {"name": "query", "error_occurred": True, "error_message": "secret-remark"}]}))
case.commit("Before")
case.write("log.txt", "password secret-line\n")
case.edit("CMakeLists.txt", "secret-old-key", "secret-new-key")
case.edit("CMakeLists.txt", "secret-old-guard", "secret-new-guard")
case.commit("After")

published = case.scratch / "published"
published.mkdir()
ran = case.ready().ctest(BENCHGATE_AGAINST="HEAD~1", PASSWORD="secret-variable",
                         BENCHGATE_HISTORY=published / "history", BENCHGATE_HISTORY_SAVE="main",
                         GITHUB_STEP_SUMMARY=published / "summary.md").fails()
ran.says("`sh fail.sh --token=secret-argument` exited with status 3", *(
    f"secret-{word}" for word in "variable verified prepare setup line unexpected cell remark "
                                 "old-key new-key old-guard new-guard".split()))
assert "\ufdd0" not in ran.output and "\ufdd1" not in ran.output

case.benchgate("report", case.build, "--out", published / "again").passes()
case.benchgate("history", "add", published / "added", case.build / "bench-results/results.json",
               "--name", "main").passes()
for name in "text", "markdown", "html", "json", "junit", "csv", "bmf", "custom-json":
    case.benchgate("report", case.build, "--format", name, "--out", published / name).passes()
files = [path for folder in (published, case.build / "bench-results") for path in folder.rglob("*")
         if path.is_file()]
assert any("history" in path.parts for path in files), files
for path in files:
    leaks = [line for line in path.read_text().splitlines() if "secret-" in line]
    assert not leaks, f"{path}: {leaks}"
for name in "report.md", "report.html", "junit.xml", "results.json":
    assert "`sh [console only]` exited with status 3" in case.report(name).replace(
        "&#96;", "`").replace("&#91;", "[").replace("&#93;", "]"), name

# With --json, the full text goes to standard error.
ran = case.benchgate("import", "report.json").exits(2).says("secret-remark")
assert "secret-" not in ran.stdout
