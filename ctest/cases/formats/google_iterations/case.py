"""Google Benchmark chooses how many iterations to run, and that choice decides no verdict."""

import os

from harness import Case, skip
from two_commits import run_checks

NEW = os.environ.get("CASE_NEW_BENCHMARK")


def started(*arguments):
    case = Case()
    if 'provided by "benchmark"' in " ".join(case.configure(*arguments).output.split()):
        skip("Google Benchmark is not installed")
    case.commit("Start")
    return case.ready()


def speed_up(case):
    case.edit("micro.cpp", "steps = 10'000", "steps = 100")
    return case.ready()


def verdicts(case):
    return {name.rpartition("/")[2]: verdict for name, verdict in case.verdicts().items()}


def a_sum_is_not_judged_by_a_baseline():
    case = started()
    case.save().passes()
    speed_up(case).ctest().passes().says("kAvgIterations")
    assert verdicts(case) == {"time_ms": "improved", "summed": "unjudged", "exact_sum": "unjudged",
                              "mean": "ok"}, verdicts(case)


def a_sum_is_not_blamed_for_a_gain_on_a_reference():
    case = speed_up(started())
    case.ctest(BENCHGATE_AGAINST="HEAD").passes()
    assert verdicts(case)["mean"] == "ok", verdicts(case)


def a_case_that_became_far_faster_is_improved():
    case = speed_up(started(f"-Dbenchmark_DIR={NEW}/lib/cmake/benchmark"))
    log = case.scratch / "work"
    case.ctest(BENCHGATE_AGAINST="HEAD", WORK_LOG=log).passes()
    assert verdicts(case) == {"time_ms": "improved", "summed": "ok", "exact_sum": "ok",
                              "mean": "ok"}, verdicts(case)
    runs = [tuple(map(int, line.split())) for line in log.read_text().splitlines()]
    most = {steps: max(count for each, count in runs if each == steps) for steps in (100, 10_000)}
    assert most[10_000] * 5 < most[100], most

    # With equal iterations, a sum is judged.
    case.edit("micro.cpp", "visits = 3", "visits = 9")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").fails()
    assert verdicts(case) == {"time_ms": "improved", "summed": "regressed", "exact_sum": "changed",
                              "mean": "changed"}, verdicts(case)


run_checks(a_sum_is_not_judged_by_a_baseline, a_sum_is_not_blamed_for_a_gain_on_a_reference,
           *[a_case_that_became_far_faster_is_improved] * bool(NEW))
