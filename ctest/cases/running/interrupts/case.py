"""However a run ends, each TEARDOWN runs once, so that no server is left."""

import contextlib
import os
import signal
import subprocess
import time
from pathlib import Path

from two_commits import project, run_checks

PROJECT = """
set(serve sh -c "sleep 120 & echo $! > $0.id && echo $! >> $STATE/servers")
set(stop sh -c "kill $(cat $0.id) && echo $0 >> $STATE/stopped")
add_benchmark_suite(main SETUP ${serve} suite TEARDOWN ${stop} suite NO_BASELINE)
add_benchmark(client SETUP ${serve} own TEARDOWN ${stop} own COUNT .
              COMMAND sh -c "echo $PPID > $STATE/runner && sleep $PAUSE")
"""


def eventually(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def words(case, name):
    path = case.scratch / name
    return path.read_text().split() if path.exists() else []


def alive(case):
    return list(filter(is_alive, words(case, "servers") + words(case, "runner")))


def served():
    case = project(PROJECT, "NONE")
    case.environment.update(STATE=str(case.scratch), PAUSE="120", BENCHGATE_MODE="run")
    case.commit("Start")
    return case.ready()


def interrupt(case, send, stopped=("own", "suite"), command=None):
    """Starts the run as a shell starts a job, and calls `send` with its id while it measures."""
    with subprocess.Popen(command or ["ctest", "--test-dir", case.build], env=case.environment,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                          start_new_session=True,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as job:
        try:
            eventually(lambda: words(case, "runner"))
            assert all(map(is_alive, words(case, "servers")))
            send(job.pid)
            job.wait()
            eventually(lambda: sorted(words(case, "stopped")) == list(stopped))
            eventually(lambda: not alive(case))
        except BaseException:
            for process in alive(case):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(process), signal.SIGTERM)
            job.kill()
            raise


def ctrl_c(job):
    os.killpg(job, signal.SIGINT)


def ctrl_c_in_ctest():
    interrupt(served(), ctrl_c)


def sigterm_to_ctest_alone():
    interrupt(served(), lambda job: os.kill(job, signal.SIGTERM))


def a_runner_that_gets_no_chance():
    interrupt(served(), lambda job: os.killpg(job, signal.SIGKILL))


def ctrl_c_in_the_bench_target():
    case = served()
    interrupt(case, ctrl_c, command=["cmake", "--build", case.build, "--target", "bench"])


def the_references_servers_too():
    case = served()
    case.environment.update(BENCHGATE_AGAINST="HEAD", BENCHGATE_MODE="check")
    case.edit("CMakeLists.txt", "SETUP ${serve} own TEARDOWN ${stop} own", "")
    case.commit("Only the suite has a server")
    interrupt(case.ready(), ctrl_c, ["suite", "suite"])


def stop_on_failure():
    case = served()
    case.ctest("--stop-on-failure", PAUSE="never").fails()
    eventually(lambda: words(case, "stopped") == ["own", "suite"])


def a_whole_run_owes_nothing():
    case = served()
    case.edit("CMakeLists.txt", "kill $(cat $0.id) &&", "kill $(cat $0.id) |")
    case.ready().ctest(PAUSE="0").passes()
    # A watcher would act within a tenth of a second.
    time.sleep(0.5)
    assert words(case, "stopped") == ["own", "suite"]


run_checks(ctrl_c_in_ctest, sigterm_to_ctest_alone, a_runner_that_gets_no_chance,
           ctrl_c_in_the_bench_target, the_references_servers_too, stop_on_failure,
           a_whole_run_owes_nothing)
