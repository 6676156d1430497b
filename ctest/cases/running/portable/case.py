"""What the POSIX back end does without, and how it says so."""

import re

from harness import BENCHGATE, IS_PORTABLE, skip
from two_commits import project, run_checks

if not IS_PORTABLE:
    skip("this runner has the back end for Linux")


def it_calls_nothing_of_linuxs():
    called = set(re.findall(r" U (\w+)", project("").run("nm", "-D", BENCHGATE).passes().stdout))
    assert "fork" in called and not called & set(
        "ptrace prctl signalfd ppoll memfd_create sched_setaffinity sched_getaffinity personality "
        "pipe2 fallocate sigtimedwait process_vm_readv getrandom vfork ioctl".split()), called
    assert b"/proc/self" not in BENCHGATE.read_bytes()


def a_red_says_what_it_did_without():
    case = project("add_benchmark(spin SOURCES spin.c)")
    case.write("spin.c", "int main(void) { for (volatile long i = 0; i < 2000000; ++i) {} }\n")
    case.commit("Fast")
    case.edit("spin.c", "2000000", "60000000")
    case.configure().passes()
    case.ctest(BENCHGATE_AGAINST="HEAD", BENCHGATE_EXPLAIN="1").fails().says(
        "REGRESSED spin/time_ms", "alternate", "does without layouts", "does without causes")
    case.git("checkout", ".")
    case.ctest(BENCHGATE_AGAINST="HEAD", BENCHGATE_SKIP_UNCHANGED="1",
               BENCHGATE_TOLERANCE="400%").passes()
    assert case.figures()["spin/time_ms"]["paired"]["pairs"] >= 7


def a_measure_that_cant_be_taken_is_skipped():
    case = project("add_benchmark(heap SOURCES tool.c MEASURE allocations instructions size)\n"
                   "add_benchmark(lines COMMAND heap COUNT .)\n"
                   'add_benchmark(total SUM "*/instructions")\n'
                   "add_benchmark_guard(few FIGURE heap/allocations AT_MOST 9)")
    case.commit("One")
    case.ready().save().passes()
    for against in "", "HEAD":
        case.ctest(BENCHGATE_AGAINST=against).passes().says(
            "bench.main.heap (Skipped)", "bench.main.total (Skipped)",
            "bench.main.guard.few (Skipped)",
            *(f"does without MEASURE {name}" for name in ("allocations", "instructions", "size")))
        assert case.verdicts()["lines/count"] == "ok"
    case.benchgate("doctor").passes().says("does without layouts", "does without causes",
                                           "does without MEASURE allocations")


run_checks(it_calls_nothing_of_linuxs, a_red_says_what_it_did_without,
           a_measure_that_cant_be_taken_is_skipped)
