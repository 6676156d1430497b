"""What an IDE does: one `ctest` for each test, options in place of variables, its own policies."""

import os
import shutil

from harness import CHECKOUT, BENCHGATE, Case
from two_commits import TOOL, grow, project, run_checks, set_lines, sides

TWO = TOOL + "add_benchmark(other COMMAND seq 3 COUNT .)\n"


def latest(case):
    ran = case.benchgate("report", "--latest", case.build, "--format", "json").passes()
    return {each["row"]: each["verdict"] for each in ran.json()["figures"]}


def latest_joins_the_runs_of_the_present_code():
    case = grow(project(TWO))
    case.build = case.source / "build"
    case.configure("-DBENCHGATE_AGAINST=HEAD~1").passes()
    case.benchgate("report", "--latest", case.build).exits(2).says("no benchmark has run")
    case.ctest("-T", "test", "-R", "lines").fails()
    case.ctest("-T", "test", "-R", "other").passes()
    assert case.verdicts() == {"other/count": "ok"}
    assert latest(case) == {"lines": "changed", "other": "ok"}
    case.benchgate("report", "--latest", case.build).passes().says("failed: 1 changed, 1 ok")
    assert "lines/count" in case.report("report.md")

    set_lines(case, 1)
    case.benchgate("report", "--latest", case.build).exits(2).says("since the code last changed")
    case.ctest("-R", "other").passes()
    assert latest(case) == {"other": "ok"}
    case.ctest("-R", "lines").passes()
    assert latest(case) == {"lines": "ok", "other": "ok"}
    case.ctest("-R", "lines", BENCHGATE_AGAINST="HEAD").fails()
    assert latest(case) == {"lines": "changed"}


def latest_keeps_what_the_report_found():
    case = project("add_benchmark_suite(one)\nadd_benchmark_suite(two)\n"
                   "add_benchmark(old SUITE one COMMAND seq 1 COUNT .)\n"
                   "add_benchmark(other SUITE two COMMAND seq 3 COUNT .)", "NONE")
    case.commit("Start")
    case.edit("CMakeLists.txt", "(old", "(renamed")
    case.ready("-DBENCHGATE_AGAINST=HEAD").ctest("-R", "renamed").fails()
    case.ctest("-R", "other").passes()
    assert latest(case) == {"renamed": "new", "old": "gone", "other": "ok"}, latest(case)
    case.benchgate("report", "--latest", case.build).says("failed: ")
    assert "nothing could be judged" in case.report("report.md")


def an_option_names_the_default_reference():
    case = grow(project(TOOL))
    case.git("tag", "one", "HEAD~1")
    set_lines(case, 3)
    case.ready("-DBENCHGATE_AGAINST=one").ctest().fails()
    assert sides(case) == {"lines": ("changed", 1, 3)}
    assert case.benchgate("against", "-B", case.build, "--json").json()["against"].startswith("one")
    case.ctest(BENCHGATE_AGAINST="HEAD").fails()
    assert sides(case) == {"lines": ("changed", 2, 3)}
    case.save().passes()
    case.ctest(BENCHGATE_AGAINST="").passes()
    assert sides(case) == {"lines": ("ok", 3, 3)}


def a_benchmarks_program_has_the_callers_policies():
    """Under CMP0063's old behaviour an executable ignores its visibility preset."""
    others = filter(None, os.environ.get("CASE_OTHER_CMAKES", "").split(":"))
    for way_in in "find_package(Benchgate REQUIRED)", f'add_subdirectory("{CHECKOUT}" benchgate)':
        case = Case()
        case.write("main.cpp", "int main() {}\n")
        start = (f"cmake_minimum_required(VERSION 3.22)\nproject(old CXX)\n{{}}\n{way_in}\n"
                 "enable_testing()\nset(CMAKE_CXX_STANDARD 20)\n"
                 "set(CMAKE_CXX_VISIBILITY_PRESET hidden)\nadd_benchmark(work SOURCES main.cpp)\n")
        case.write("CMakeLists.txt", start.format("cmake_policy(SET CMP0063 OLD)"))
        case.configure(f"-DBENCHGATE_EXECUTABLE={BENCHGATE}").passes()
        assert "-fvisibility" not in (case.build / "build.ninja").read_text()
    # From CMake 3.28, CMP0155 has C++20 scanned for modules.
    case.write("CMakeLists.txt", start.format(""))
    for folder in others:
        shutil.rmtree(case.build)
        case.environment["PATH"] = f"{folder}:{os.environ['PATH']}"
        case.configure(f"-DBENCHGATE_EXECUTABLE={BENCHGATE}").passes()
        assert "CXX_SCAN" not in (case.build / "CMakeFiles/rules.ninja").read_text()


run_checks(latest_joins_the_runs_of_the_present_code, latest_keeps_what_the_report_found,
           an_option_names_the_default_reference, a_benchmarks_program_has_the_callers_policies)
