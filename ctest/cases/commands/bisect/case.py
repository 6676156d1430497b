"""`benchgate bisect` finds the commit with today's benchmark, and leaves the repository alone."""

import json
import os
import signal
import subprocess

from harness import BENCHGATE, Case
from two_commits import files_in, run_checks

PROJECT = "cmake_minimum_required(VERSION 3.22)\nproject(lib C)\nadd_library(lib lib.c)\n"
TODAY = """find_package(Benchgate REQUIRED)
enable_testing()
add_benchmark(work SOURCES bench.c LINK_LIBRARIES lib PARSE "(?<time_ms>.+)" LAYOUTS off)
add_benchmark(steady COMMAND sh -c "echo x >> $ENV{RUNS}; echo 5" DEPENDS lib
              PARSE "(?<time_ms>.+)")
"""


def commit(case, cost, subject):
    """The program prints its time, so no clock is involved."""
    case.write("CMakeLists.txt", PROJECT)
    case.write("lib.c", f"#include <stdlib.h>\nint cost(void) {{ return {cost}; }}\n")
    case.commit(subject)
    return case.git("rev-parse", "HEAD").stdout.strip()


def with_todays_benchmark(case):
    """It is not even committed."""
    case.environment["RUNS"] = str(case.scratch / "runs")
    case.write("bench.c", '#include <stdio.h>\nint cost(void);\n'
                          'int main(void) { printf("%d\\n", cost()); }\n')
    case.write("CMakeLists.txt", PROJECT + TODAY)
    case.configure().passes()
    return case


def history(*costs):
    case = Case()
    commits = [commit(case, cost, f"Step {step}") for step, cost in enumerate(costs)]
    return with_todays_benchmark(case), commits


def bisect(case, *arguments, **env):
    return case.benchgate("bisect", *arguments, "--build", case.build, **env)


def past_broken_commits():
    case, commits = history(100, 101, 130, 130, "oops", "oops", 130, 131, 130)
    # Many git commands would now refresh the index.
    os.utime(case.source / "lib.c", (1, 1))
    before = files_in(case.source)
    ran = bisect(case, commits[0], "HEAD").passes().says(
        f"{commits[2]} is the first bad commit Step 2 against its parent: work/time_ms: "
        "reference 101.0 ms, now 130.0 ms, +28.7%", "(about 3 steps left)", "untestable: ")
    ran.never_says("several steps")
    assert files_in(case.source) == before
    assert ran.output.count("steady") == 0, "what was not red is measured no further"
    assert (case.scratch / "runs").read_text().count("x") < 40


def range_that_remains():
    case, commits = history(100, 100, "oops", 130, 130)
    found = bisect(case, commits[0], "HEAD", "--json", "-R", "work").exits(1).json()
    assert found["first_bad"] is None
    assert [each["commit"] for each in found["suspects"]] == [commits[3], commits[2]], found
    assert not (case.scratch / "runs").exists()


def undecided_step_is_not_guessed():
    # Every other run of this one is slow, so the pairs don't decide.
    erratic = 'system("test -e flip && rm flip || { touch flip; false; }") ? 92 : 130'
    case, commits = history(100, erratic, 130)
    bisect(case, commits[0], "HEAD", "-R", "work", BENCHGATE_MAX_TIME="0").exits(1).says(
        "one of these 2", "Step 1 (undecided)")


def several_small_steps():
    case, commits = history(100, 104, 108, 112, 116, 120)
    found = bisect(case, commits[0], "HEAD", "--json", "-R", "work").passes().json()
    assert found["first_bad"] == commits[3] and found["several_steps"], found
    assert round(found["against_parent"]["figures"][0]["change"], 3) == 0.037


def merges():
    """The branch forked before a gain, so against GOOD all of its commits look slow."""
    case = Case()

    def body(base):
        return f'{base} +\n#include "cost.inc"\n'

    case.write("cost.inc", "0\n")
    commit(case, body(200), "Slow start")
    case.git("branch", "side")
    good = commit(case, body(100), "A gain")
    commit(case, body(101), "Nothing much")
    case.git("checkout", "side")
    side = []
    for extra in (0, 1, 60, 60):
        case.write("cost.inc", f"{extra}\n")
        case.commit(f"Add {extra}")
        side.append(case.git("rev-parse", "HEAD").stdout.strip())
    case.git("checkout", "main")
    case.git("merge", "side", "--message", "Merge")
    case.commit("Later")
    with_todays_benchmark(case)
    found = bisect(case, good, "main", "--json", "-R", "work").passes().json()
    assert found["first_bad"] == side[2], found
    # Nor is a BAD that merely lacks the gain red.
    bisect(case, good, side[1], "-R", "work").exits(1).says("BAD is not red")


def interrupted(case, good):
    command = [BENCHGATE, "bisect", good, "HEAD", "--build", case.build, "-R", "work"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=case.environment,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as first:
        for line in first.stderr:
            if line.startswith("  good"):
                first.send_signal(signal.SIGINT)
    assert first.returncode == -signal.SIGINT
    return command


def starts_afresh_after_an_edit_to_the_benchmark():
    case, commits = history(100, 100, 102, 102, 102, 130, 130, 130)
    command = interrupted(case, commits[0])
    case.edit("bench.c", "cost());", "cost() > 100 ? 200 : 100);")
    assert case.run(*command, "--json").passes().json()["first_bad"] == commits[2]


def the_user_may_go_on_editing():
    case, commits = history(100, 100, 100, 100, 100, 130, 130, 130)
    command = [BENCHGATE, "bisect", commits[0], "HEAD", "--build", case.build, "-R", "work",
               "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          env=case.environment) as search:
        for line in search.stderr:
            if line.startswith("  good"):
                case.write("lib.c", "half a thought\n")
        assert json.load(search.stdout).get("first_bad") == commits[5]


def a_count_that_fell_is_not_blamed_for_its_rise():
    case, commits = history(10, 10, 9, 9, 9, 30, 30)
    case.edit("CMakeLists.txt", 'time_ms>.+)" LAYOUTS', 'checks>.+)" LAYOUTS')
    assert bisect(case, commits[0], "HEAD", "--json").passes().json()["first_bad"] == commits[5]


def what_good_cannot_measure_is_named():
    case, commits = history("oops", 100, 100)
    bisect(case, commits[0], "HEAD", "-R", "work").exits(2).says("GOOD can't be measured", "oops")
    case.write("lib.c", case.read("lib.c") + "int later(void) { return 0; }\n")
    case.write("later.c", "int later(void);\nint main(void) { return later(); }\n")
    case.write("CMakeLists.txt", PROJECT + TODAY +
               "add_benchmark(later SOURCES later.c LINK_LIBRARIES lib COUNT .)\n")
    bisect(case, commits[1], "HEAD").exits(1).says(
        "Left out, because GOOD or BAD can't measure it: later/count", "undefined reference")


def resumes_after_an_interrupt():
    case, commits = history(100, 100, 100, 100, 100, 130, 130, 130)
    command = interrupted(case, commits[0])
    resumed, afresh = (case.run(*command, "--json").passes().json() for _ in range(2))
    assert resumed["first_bad"] == afresh["first_bad"] == commits[5]
    assert resumed["builds"] <= afresh["builds"] - 2, (resumed["builds"], afresh["builds"])


def nothing_to_find():
    case, commits = history(100, 101)
    bisect(case, commits[0], "HEAD").exits(1).says("BAD is not red")
    bisect(case, "HEAD", commits[0]).exits(2).says("is not newer than GOOD")
    bisect(case, "v9", "HEAD").exits(2).says("'v9' is no commit")
    bisect(case, commits[0], "HEAD", "-R", "nope").exits(2).says("no benchmark's test matches")
    case.benchgate("bisect", "a", "b").exits(2).says("name its build directory with --build")


run_checks(past_broken_commits, range_that_remains, undecided_step_is_not_guessed,
           several_small_steps, merges, resumes_after_an_interrupt, nothing_to_find,
           starts_afresh_after_an_edit_to_the_benchmark, the_user_may_go_on_editing,
           a_count_that_fell_is_not_blamed_for_its_rise, what_good_cannot_measure_is_named)
