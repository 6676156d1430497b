"""Each recipe of docs/guides/recipes.md is green on an innocent branch, and red on a guilty one."""

from harness import Case, doc_blocks
from reader import follow

start, no_baseline, google, latency, allocations = doc_blocks("docs/guides/recipes.md", "cmake")
(configure, pull_request, last_release, run_google, run_latency, run_allocations,
 bisect) = doc_blocks("docs/guides/recipes.md", "sh")

case = Case()
library = "cmake_minimum_required(VERSION 3.22)\nproject(mine CXX)\nadd_library(mylib mylib.cpp)\n"
case.write("CMakeLists.txt", library)
case.write(".gitignore", "build\n")
case.git("init", "--initial-branch=main")
case.git("add", "CMakeLists.txt", ".gitignore", "mylib.cpp", "mylib.h")
case.git("commit", "--message", "Release")
case.git("tag", "v1.0")
case.write("CMakeLists.txt",
           library + start.replace("add_benchmark(", no_baseline + "add_benchmark("))
case.commit("Adopt Benchgate")
case.git("checkout", "-b", "topic")

follow(case, configure)
for recipe in (pull_request, last_release):
    follow(case, recipe)
    assert case.verdicts() == {"parse/time_ms": "ok"}
case.ctest().passes().says("Skipped")

case.edit("mylib.cpp", "is_guilty = false", "is_guilty = true")
case.commit("Slow down")
case.commit("Change nothing")
for recipe in (pull_request, last_release):
    case.run("sh", "-c", recipe).fails().says("REGRESSED parse/time_ms", " in work")
follow(case, bisect).says("is the first bad commit Slow down")

case.write("CMakeLists.txt", case.read("CMakeLists.txt") + google + latency + allocations)
for recipe, findings in {
        run_google: ["REGRESSED micro/one_call/time_ms"],
        run_latency: ["REGRESSED latency/p99_us", "REFUSING guard latency_budget"],
        run_allocations: ["REFUSING guard hot_loop_never_allocates", " in work"]}.items():
    case.run("sh", "-ec", recipe).fails().says(*findings)

case.edit("mylib.cpp", "is_guilty = true", "is_guilty = false")
for recipe in (run_google, run_latency, run_allocations):
    follow(case, recipe)
    assert set(case.verdicts().values()) == {"ok"}, case.verdicts()
