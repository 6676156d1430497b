"""`benchgate against`, from a clone that was never configured to its last line."""

import os
import pty
import shutil
import signal
import subprocess

from adoption import released
from harness import BENCHGATE, PREFIX, Case
from two_commits import TOOL, files_in, grow, needs_linux, project, run_checks, set_lines

SPINNER = """#include <stdio.h>
#include "work.h"
static volatile long sink;
__attribute__((noinline)) void spin(void) { for (long i = 0; i < WORK; ++i) sink += i; }
int main(int n, char** words) { spin(); return n > 1 && !fopen(words[1], "r"); }
"""


def sides_of(ran):
    return [(figure["baseline"], figure["value"]) for figure in ran.json()["figures"]]


def stranger(work):
    """It has never heard of Benchgate, and its library has the name of its program's file."""
    case = Case()
    case.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.10)\nproject(stranger C)\n"
                                 "add_subdirectory(src)\n")
    case.write("src/CMakeLists.txt",
               "add_library(spin INTERFACE)\nadd_executable(spin_exe spin.c)\n"
               "set_target_properties(spin_exe PROPERTIES OUTPUT_NAME spin)\n")
    case.write("src/spin.c", SPINNER)
    case.write("src/work.h", f"#define WORK {work}\n")
    case.write("data/A B.txt", "")
    case.commit("Start")
    case.git("tag", "v1.0")
    return case


def a_fresh_clone_gets_one_table_and_no_change():
    case = grow(project(TOOL))
    before = {path: text for path, text in files_in(case.source).items()
              if ".git" not in path.parts}
    ran = case.benchgate("against").exits(1)
    ran.says("against HEAD~1 (", "figure reference now").never_says("baseline")
    assert ran.stdout.count("MORE") == 1, ran.stdout
    page = case.source / ".benchgate/bench-results/report.html"
    assert ran.stdout.endswith(f"page: {page}\n") and page.exists(), ran.stdout
    assert "progress: " in ran.output and "\x1b" not in ran.output, ran.output
    assert case.git("status", "--porcelain").stdout == ""
    assert all(path.read_bytes() == text for path, text in before.items())
    assert "CMAKE_BUILD_TYPE:STRING=RelWithDebInfo" in case.read(".benchgate/CMakeCache.txt")


def with_no_ref_it_is_where_the_work_branched():
    case = grow(project(TOOL))
    case.git("checkout", "-b", "feature")
    for count in 3, 4:
        set_lines(case, count)
        case.commit("More")
    case.git("checkout", "main")
    set_lines(case, 9)
    case.commit("Main moves on")
    set_lines(case, 10)
    assert sides_of(case.benchgate("against", "--json").exits(1)) == [(9, 10)]
    case.git("checkout", "--force", "feature")
    assert sides_of(case.benchgate("against", "--json").exits(1)) == [(2, 4)]
    assert sides_of(case.benchgate("against", "HEAD", "--json").passes()) == [(4, 4)]


def in_a_fork_it_is_where_the_work_left_upstream():
    case = grow(project(TOOL))
    case.git("update-ref", "refs/remotes/origin/main", "HEAD~1")
    case.git("update-ref", "refs/remotes/upstream/main", "HEAD")
    case.git("checkout", "-b", "feature")
    case.commit("Nothing")
    assert sides_of(case.benchgate("against", "--json").passes()) == [(2, 2)]


def a_branch_that_is_only_ahead_is_refused():
    case = grow(project(TOOL))
    case.git("checkout", "HEAD~1")
    case.benchgate("against", "main").exits(2).says("name main~0")
    assert sides_of(case.benchgate("against", "main~0", "--json").exits(1)) == [(2, 1)]


def the_projects_own_test_with_our_label_is_left_out():
    case = project(TOOL + "add_executable(own tool.c)\nadd_test(NAME own COMMAND own)\n"
                          "set_tests_properties(own PROPERTIES LABELS bench)")
    case.commit("One")
    case.benchgate("against", "HEAD").passes()


def previous_is_the_last_other_state():
    case = project(TOOL)
    case.commit("One")
    for count, expected in (5, 1), (6, 5), (6, 5), (7, 6):
        case.write("new.h", f"#define LINES {count}\n")
        case.write("lines.h", '#include "new.h"\n')
        assert sides_of(case.benchgate("against", "--previous", "--json")) == [(expected, count)]
        # As an interrupted build would have it.
        shutil.rmtree(case.source / ".benchgate/benchgate/sides/b")
    case.write("new.h", "broken\n")
    case.benchgate("against", "--previous").exits(2)
    case.write("new.h", "#define LINES 8\n")
    assert sides_of(case.benchgate("against", "--previous", "--json")) == [(7, 8)]
    assert case.git("count-objects").stdout.startswith(
        f"{len(case.git('rev-list', '--objects', '--all').stdout.splitlines())} objects")


OPTION = 'set(N 1 CACHE STRING "")\nadd_executable(tool tool.c)\n' \
         "target_compile_definitions(tool PRIVATE N=${N})\n"


def with_an_option(more=""):
    case = project(OPTION + more)
    case.commit("One")
    case.write("lines.h", "#define LINES (10 * N)\n")
    return case


def the_work_tree_is_built_in_two_ways():
    case = with_an_option("add_benchmark(lines COMMAND tool COUNT .)")
    ran = case.benchgate("against", "--reference-args=-DN=3", "--json", "--", "-DN=2")
    assert sides_of(ran) == [(30, 20)]
    assert sides_of(case.benchgate("against", "--reference-args=-DN=3", "--json")) == [(30, 10)]
    case.configure().passes()
    case.ctest(BENCHGATE_REFERENCE_ARGS="-DN=4").fails().says("reference 40, now 10")


def a_build_of_the_users_gives_its_options_and_gains_nothing():
    case = with_an_option()
    case.write("../counts.cmake", "add_benchmark(lines COMMAND tool COUNT .)\n")
    case.configure("-DN=7").passes()
    cache = (case.build / "CMakeCache.txt").read_bytes()
    given = ("against", "-B", case.build, "--benchmarks", "../counts.cmake", "--json")
    assert sides_of(case.benchgate(*given)) == [(1, 70)]
    assert (case.build / "CMakeCache.txt").read_bytes() == cache
    case.configure("-DN=8").passes()
    assert sides_of(case.benchgate(*given)) == [(1, 80)]
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") + case.read("../counts.cmake"))
    assert sides_of(case.benchgate("against", "-B", case.build, "--json")) == [(1, 80)]
    assert case.results()["figures"] and not (case.source / ".benchgate").exists()


def a_toolchain_in_the_users_build_is_kept():
    case = with_an_option()
    case.build = case.source / "build"
    case.write("build/toolchain.cmake", "set(FACTOR 3)\n")
    case.edit("CMakeLists.txt", "N=${N}", "N=${FACTOR}")
    case.write("../counts.cmake", "add_benchmark(lines COMMAND tool COUNT .)\n")
    case.configure(f"-DCMAKE_TOOLCHAIN_FILE={case.build}/toolchain.cmake").passes()
    given = ("against", "-B", case.build, "--benchmarks", "../counts.cmake", "--json")
    assert sides_of(case.benchgate(*given).exits(1)) == [(1, 30)]


def a_folder_of_ours_survives_a_new_cache():
    case = with_an_option()
    case.write("../counts.cmake", "add_benchmark(lines COMMAND tool COUNT .)\n")
    given = ("against", "-B", case.build, "--benchmarks", "../counts.cmake", "--json")
    (case.scratch / "other-cc").symlink_to(shutil.which("cc"))
    other = f"-DCMAKE_C_COMPILER={case.scratch}/other-cc"

    def count(*arguments):
        return sides_of(case.benchgate(*given, "--", *arguments).exits(1))[0][1]

    counts = [count(), count(other, "-DN=2"), count("-DN=3"), count(other), count(other, "-DN=2")]
    assert counts == [10, 20, 30, 30, 20], counts
    (case.build / "CMakeCache.txt").unlink()
    assert count(other, "-DN=2") == 20


def a_file_of_benchmarks_may_bring_a_program():
    case = released()
    case.edit("src/lib.c", "return 1", "return 2")
    case.write("../mine/count.c", "#include <stdio.h>\n#include <lib.h>\n"
               'int main(void) { for (int i = 0; i < lines(); ++i) puts("line"); }\n')
    case.write("../mine/all.cmake", "add_benchmark(count SOURCES ${CMAKE_CURRENT_LIST_DIR}/count.c "
                                    "LINK_LIBRARIES lib COUNT .)\n")
    given = ("--benchmarks", "../mine/all.cmake", "--json")
    assert sides_of(case.benchgate("against", *given).exits(1)) == [(1, 2)]
    case.commit("Two")
    guilty = case.git("rev-parse", "HEAD").stdout.strip()
    case.commit("Nothing")
    assert case.benchgate("bisect", "HEAD~2", "HEAD", *given).passes().json()["first_bad"] == guilty


@needs_linux
def run_gates_a_stranger_from_the_callers_folder():
    case = stranger(100_000_000)
    del case.environment["BENCHGATE_EXPLAIN"], case.environment["BENCHGATE_SKIP_UNCHANGED"]
    command = f"cd data && exec {BENCHGATE} against v1.0 --run \"spin 'A B.txt' COUNT '\\$<x>;'\""
    case.run("sh", "-c", command).passes().says("spin/time_ms", "unchanged")
    case.write("src/work.h", "#define WORK 5000000\n")
    ran = case.run("sh", "-c", command).passes().says("improved", "between -")
    ran.says("where it was gained:", f"{case.source}/src/spin.c:4: note: -", " in spin")
    assert case.git("status", "--porcelain").stdout == " M src/work.h\n"


def bisect_takes_run():
    case = stranger(2_000_000)
    case.commit("Nothing")
    case.write("src/work.h", "#define WORK 60000000\n")
    case.commit("Slower")
    case.commit("Nothing")
    case.benchgate("bisect", "v1.0", "HEAD", "--run", "spin", BENCHGATE_TOLERANCE="400%",
                   BENCHGATE_SKIP_UNCHANGED="1").passes().says("first bad commit Slower")


def each_fault_has_its_cause_and_the_next_step():
    case = stranger(1)
    case.benchgate("against", "v9").exits(2).says("'v9' is neither a commit", "git fetch")
    assert not (case.source / ".benchgate").exists()
    case.benchgate("against").exits(2).says("declares no benchmarks", "--run")
    case.benchgate("against", "--precision", "1").exits(2).says("--precision")
    case.benchgate("against", "--run", "spin < x").exits(2).says("no shell", "--benchmarks")
    case.benchgate("against", "--run", "spin", "-R", "x").exits(2).says("matches 'x'")
    case.benchgate("against", "--run", "spun").exits(2).says("spun", "not found")
    case.write("src/work.h", "#error planted\n")
    ran = case.benchgate("against", "--run", "spin").exits(2).says("don't build", "the whole log")
    assert f"{case.source}/src/work.h:1" in ran.output, ran.output
    case.write("src/CMakeLists.txt", "oops(\n")
    case.benchgate("against", "--run", "spin").exits(2).says("src/CMakeLists.txt:1")
    case.benchgate("against", "-S", PREFIX).exits(2).says("no CMakeLists.txt", "-S")
    shutil.rmtree(case.source / ".git")
    case.benchgate("against").exits(2).says("no git repository")


def a_terminal_sees_the_interval_and_ctrl_c_keeps_it():
    case = project(TOOL + 'add_benchmark(endless COMMAND sh -c "echo $(($$ % 7 + 100)) ms" '
                   'PARSE "(?<time_ms>[0-9]+) ms" MAX_TIME 5min)')
    case.commit("One")
    ours, its = pty.openpty()
    with subprocess.Popen([BENCHGATE, "against", "--precision", "0.000001%"], cwd=case.source,
                          env={**case.environment, "TERM": "xterm", "NO_COLOR": "1"},
                          stdin=its, stdout=its, stderr=its) as job:
        os.close(its)
        shown = b""
        while b", between " not in shown:
            shown += os.read(ours, 4096)
        job.send_signal(signal.SIGINT)
        end = b""
        while b"so far" not in end:
            end += os.read(ours, 4096)
    assert job.returncode == -signal.SIGINT
    assert b"building" in shown and b"endless: measuring" in shown and b"\n" not in shown, shown
    assert b"lines/count" in end and b"endless/time_ms" in end and b"between" in end, end
    assert b"\x1b[3" not in shown + end


def a_precise_size_comes_from_whole_runs():
    case = project("add_benchmark(spin SOURCES spin.c LAYOUTS off)")
    case.write("spin.c", "int main(void) { for (volatile long i = 0; i < 30000000; ++i) {} }\n")
    case.commit("Start")
    ran = case.benchgate("against", "HEAD", "--precision", "50%", "--json",
                         BENCHGATE_TOLERANCE="400%")
    assert case.figures(ran.passes().json())["spin/time_ms"]["paired"]["method"] == "alternate"
    # So do the values that a history keeps, since runs alone are judged by them.
    ran = case.benchgate("against", "HEAD", "--json", BENCHGATE_TOLERANCE="400%",
                         BENCHGATE_HISTORY=case.scratch / "history", BENCHGATE_HISTORY_SAVE="main")
    assert case.figures(ran.passes().json())["spin/time_ms"]["paired"]["method"] == "alternate"


run_checks(a_precise_size_comes_from_whole_runs,
           a_fresh_clone_gets_one_table_and_no_change, with_no_ref_it_is_where_the_work_branched,
           in_a_fork_it_is_where_the_work_left_upstream, a_branch_that_is_only_ahead_is_refused,
           the_projects_own_test_with_our_label_is_left_out, a_toolchain_in_the_users_build_is_kept,
           a_folder_of_ours_survives_a_new_cache,
           previous_is_the_last_other_state, the_work_tree_is_built_in_two_ways,
           a_build_of_the_users_gives_its_options_and_gains_nothing,
           a_file_of_benchmarks_may_bring_a_program, run_gates_a_stranger_from_the_callers_folder,
           bisect_takes_run, each_fault_has_its_cause_and_the_next_step,
           a_terminal_sees_the_interval_and_ctrl_c_keeps_it)
