"""Both builds are up to date and whole, however runs are interrupted or overlap."""

import os
import signal
import subprocess
import time

from two_commits import TOOL, grow, needs_linux, project, run_checks, sees_growth, set_lines, sides

# While the file `hold` exists, the step stops with half of its output written.
GENERATED = """add_custom_command(OUTPUT made.txt DEPENDS lines.txt VERBATIM
  COMMAND sh ${CMAKE_SOURCE_DIR}/make.sh ${CMAKE_SOURCE_DIR}/lines.txt)
add_custom_target(made ALL DEPENDS made.txt)
add_benchmark(lines COMMAND cat made.txt DEPENDS made COUNT .)"""
HOLD = 'if [ -e "$HOLD" ]; then touch "$HOLD.reached"; while [ -e "$HOLD" ]; do sleep .1; done; fi'


def start_until_held(case, ref):
    hold = case.scratch / "hold"
    reached = hold.with_suffix(".reached")
    hold.touch()
    reached.unlink(missing_ok=True)
    run = subprocess.Popen(["ctest", "--test-dir", case.build, "-V"], stdout=subprocess.PIPE,
                           env={**case.environment, "BENCHGATE_AGAINST": ref, "HOLD": str(hold)},
                           start_new_session=True, text=True,
                           preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while not reached.exists():
        assert run.poll() is None, run.communicate()[0]
        time.sleep(0.05)
    return run, hold


def interrupt_build(case):
    run, hold = start_until_held(case, "HEAD~1")
    os.killpg(run.pid, signal.SIGINT)
    run.communicate()
    # The runner has let go of the lock when it has ended.
    case.run("flock", case.build / "benchgate" / "reference.lock", "true").passes()
    hold.unlink()


def committed_but_not_built():
    case = project(TOOL)
    case.commit("One line")
    case.ready()
    set_lines(case, 2)
    case.commit("Two lines")
    sees_growth(case)
    case.edit("CMakeLists.txt", "add_benchmark(lines", "add_benchmark(more COMMAND tool COUNT .)\n"
                                                       "add_benchmark(lines")
    case.ctest(BENCHGATE_AGAINST="HEAD~1").fails().says("run ctest again")
    case.make("bench-check", BENCHGATE_AGAINST="HEAD~1").fails().says("MORE COUNT")
    case.write("lines.h", "#error broken here\n")
    case.ctest(BENCHGATE_AGAINST="HEAD~1").fails().says("your programs", "broken here")


def interrupted_under_makefiles():
    case = project(GENERATED, "NONE")
    case.write("make.sh", f': > made.txt\n{HOLD}\ncat "$1" > made.txt\n')
    grow(case).configure(generator="Unix Makefiles").passes()
    case.make().passes()
    interrupt_build(case)
    sees_growth(case)
    # This time it is the candidate's build that stops half way.
    case.write("lines.txt", "one\ntwo\n")
    interrupt_build(case)
    sees_growth(case)


def overlapping_runs_keep_their_references():
    case = project("add_benchmark_suite(main SETUP sh ${CMAKE_SOURCE_DIR}/hold.sh)\n"
                   "add_benchmark(lines COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt COUNT .)", "NONE")
    case.write("hold.sh", HOLD)
    run, hold = start_until_held(grow(case).ready(), "HEAD~1")
    try:
        case.ctest(BENCHGATE_AGAINST="HEAD").passes()
        assert sides(case) == {"lines": ("ok", 2, 2)}
    finally:
        hold.unlink()
        output = run.communicate()[0]
    assert sides(case) == {"lines": ("changed", 1, 2)}, output
    sees_growth(case)
    assert len([path for path in case.build.glob("benchgate/sides*") if path.is_dir()]) == 1


@needs_linux
def another_ref_builds_only_what_differs_on_the_allowed_cpus():
    case = project(TOOL + """add_library(same STATIC same.c)
target_link_libraries(tool same)
add_custom_command(TARGET tool POST_BUILD COMMAND printenv MAKEFLAGS > flags)""")
    case.write("same.c", "int same;\n")
    grow(case).configure(generator="Unix Makefiles").passes()
    case.environment.pop("CMAKE_BUILD_PARALLEL_LEVEL", None)
    case.make().passes()
    case.run("taskset", "-c", str(min(os.sched_getaffinity(0))), "ctest", "--test-dir", case.build,
             BENCHGATE_AGAINST="HEAD").passes()
    build = case.built_in_slot("")
    assert "-j1" in case.read(build / "flags").split()
    made = (build / "libsame.a").stat().st_mtime_ns
    sees_growth(case)
    assert (build / "libsame.a").stat().st_mtime_ns == made


run_checks(committed_but_not_built, interrupted_under_makefiles,
           overlapping_runs_keep_their_references,
           another_ref_builds_only_what_differs_on_the_allowed_cpus)
