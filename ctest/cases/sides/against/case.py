"""BENCHGATE_AGAINST in a real repository with a submodule."""

import shutil

from harness import PREFIX, Case

library = Case("library")
library.write("lines.txt", "one\n")
library.commit("Add a line")

case = Case()
full = case.read("CMakeLists.txt")
case.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(before NONE)\n")
case.write("data.txt", "a\n")
case.write(".gitattributes", "data.txt export-ignore\n")
case.commit("Start")
case.git("submodule", "add", library.source, "library")
case.write("CMakeLists.txt", full)
case.commit("Add benchmarks")


def check(ref, *arguments):
    case.make("benchgate-programs").passes()
    return case.ctest(*arguments, BENCHGATE_AGAINST=ref)


def sides(name):
    figure = case.figures()[name]
    return figure["baseline"], figure["value"]


case.configure("-DCMAKE_BUILD_TYPE=Release", f"-DDATA={case.source}/data.txt").passes()
case.edit(case.build / "CMakeCache.txt", "EXTRA:STRING=0", "EXTRA:STRING=5")  # as ccmake would
check("HEAD~1").passes().says("declares no benchmarks, so the candidate's are used there")
assert set(case.verdicts().values()) == {"ok"}

index = (case.source / ".git" / "index").read_bytes()
check("main").passes().says("at most")
assert set(case.verdicts().values()) == {"ok"} and sides("reported/time_ms") == (105, 105)
assert (case.source / ".git" / "index").read_bytes() == index
assert case.git("status", "--porcelain").stdout == ""

# The reference is kept, and a slowdown is red against the parent commit.
program = case.built_in_slot("tool")
built = program.stat().st_mtime_ns
case.edit("tool.cpp", "20'000", "400'000")
case.commit("Nap longer")
check("HEAD~1", "-R", "nap").fails().says("REGRESSED nap/time_ms", "Benchgate-Accept: nap/time_ms")
assert program.stat().st_mtime_ns == built
case.git("revert", "--no-edit", "HEAD")

# Each side reads its own files, those of the submodule and of a path option included.
case.git("tag", "base")
library.write("lines.txt", "one\ntwo\n")
library.commit("Add another")
case.git("-C", "library", "pull")
case.write("data.txt", "a\nb\nc\n")
case.commit("More lines")
check("base", "-R", "lines").fails().says("MORE COUNT", "Benchgate-Accept: lines/count +3")
assert sides("lines/count") == (2, 5)
case.commit("Accept\n\nBenchgate-Accept: lines/count +3 more data")
check("base", "-R", "lines").passes().says("accepted up to +3: more data")

# A default that the change flips stays as the reference had it.
case.edit("CMakeLists.txt", 'flips" OFF', 'flips" ON')
case.commit("Double\n\nBenchgate-Accept: reported/* +50% too little")
case.configure("-UDOUBLE").passes()
check("base", "-R", "reported|total").fails().says("a commit accepts up to +50.0%")
assert sides("reported/time_ms") == sides("total/time_ms") == (105, 210)
case.commit("Accept\n\nBenchgate-Accept: */time_ms +110% twice the work")
check("base", "-R", "reported|total").passes()
assert set(case.verdicts().values()) == {"accepted"}

# A benchmark that is declared in other words still meets its namesake, and a removed one is gone.
case.edit("CMakeLists.txt", "(reported COMMAND", "(reported METRIC time_ms COMMAND")
case.edit("CMakeLists.txt", "add_benchmark(nap", "# add_benchmark(nap")
check("base", "-R", "reported").passes()
assert case.verdicts() == {"reported/time_ms": "accepted", "nap/time_ms": "gone"}

# Another build directory serves as well, unless it is a copy, another configuration, or unbuilt.
other = case.scratch / "other"
shutil.copytree(case.source, other, ignore=shutil.ignore_patterns(".git"))
case.run("cmake", "-S", other, "-B", other / "b", f"-DCMAKE_PREFIX_PATH={PREFIX}").passes()
check(str(other / "b"), "-R", "reported").fails().says(
    "is a None build, and the candidate is Release")
case.run("cmake", other / "b", "-DCMAKE_BUILD_TYPE=Release").passes()
shutil.copytree(other / "b", other / "copy")
check(str(other / "copy"), "-R", "reported").fails().says("is a copy of")
check(str(other / "b"), "-R", "reported").fails().says("the reference failed", "(Skipped)",
                                                       "bench.report (Failed)")
case.run("cmake", "--build", other / "b", "--target", "tool").passes()
check(str(other / "b"), "-R", "reported").passes()
assert sides("reported/time_ms") == (200, 210)

check("origin/main").fails().says("git fetch origin main:refs/remotes/origin/main")
case.write("tool.cpp", case.read("tool.cpp") + "#error broken here\n")
case.commit("Break the build")
case.git("revert", "--no-edit", "HEAD")
check("HEAD~1").fails().says("the reference doesn't build", "broken here", "build.log")
assert not case.figures() and not (case.source / "baselines").exists()
