"""MAX_TIME and BENCHGATE_BUDGET hold, and a run tells what it does with its time."""

from adoption import reasons
from two_commits import TOOL, grow, project, run_checks, sees_growth

SLEEPER = 'echo "$1" >> "$RUNS"; sleep "$2"; echo "$(grep -c . "$(dirname "$0")/lines.txt")0 ms"\n'


def sleepers(seconds, *names, keywords="", before=""):
    """Each reports 10 ms for each line of lines.txt."""
    case = project(before + "".join(
        f"add_benchmark({name} COMMAND sh ${{CMAKE_SOURCE_DIR}}/sleeper.sh {name} {seconds} "
        f'PARSE "(?<time_ms>[0-9]+) ms" {keywords})\n' for name in names), "NONE")
    case.write("sleeper.sh", SLEEPER)
    case.environment["RUNS"] = str(case.scratch / "runs")
    case.commit("Start")
    return case.ready()


def runs_of(case, name):
    return case.read("../runs").split().count(name)


def max_time_bounds_every_run():
    case = sleepers(1, "slow", keywords="MAX_TIME 5s")
    case.ctest(BENCHGATE_AGAINST="HEAD").passes().says("Skipped", "MAX_TIME ran out")
    assert runs_of(case, "slow") <= 4, "a fifth would end after five seconds"
    assert case.verdicts() == {"slow/time_ms": "unjudged"}


def a_candidate_that_hangs_is_an_error_though_no_time_is_left():
    case = sleepers(0, "quick", keywords="TIMEOUT 2s MAX_TIME 3s")
    case.write("sleeper.sh", "sleep 60\n")
    case.ctest(BENCHGATE_AGAINST="HEAD").fails().says("timed out")
    assert case.verdicts() == {"quick/time_ms": "error"}


def a_step_that_a_limit_cut_short_still_runs_for_what_depends_on_it():
    case = project('add_benchmark(index COMMAND sh ${CMAKE_SOURCE_DIR}/index.sh MAX_TIME 3s\n'
                   '              WORKING_DIRECTORY ${CMAKE_BINARY_DIR})\n'
                   "add_benchmark(query COMMAND cat ${CMAKE_BINARY_DIR}/index.txt COUNT .\n"
                   "              DEPENDS index)", "NONE")
    case.write("index.sh", 'sleep 2; cat "$(dirname "$0")/lines.txt" > index.txt\n')
    grow(case).ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    assert case.verdicts() == {"index/time_ms": "unjudged", "query/count": "changed"}


def without_it_a_slow_program_gets_its_pairs():
    case = sleepers(0.6, "slow", before="include(CTest)\n")
    ran = case.ctest("--timeout", "1", BENCHGATE_AGAINST="HEAD").passes()
    ran.says("progress: slow: a run takes", "so a clear pass will take about",
             "progress: slow: measuring, for")
    assert case.verdicts() == {"slow/time_ms": "ok"}


def the_bench_targets_show_progress():
    grow(project(TOOL)).ready().make("bench-check", BENCHGATE_AGAINST="HEAD").passes().says(
        "progress: configuring the candidate", "progress: building the candidate")


def a_budget_gives_each_a_look():
    names = "first", "second", "third"
    case = sleepers(0.5, *names)
    ran = case.ctest(BENCHGATE_AGAINST="HEAD", BENCHGATE_BUDGET="12s").passes()
    for name in names:
        assert "over_budget" in reasons(case, f"{name}/time_ms"), ran.output
        assert runs_of(case, name) > 0
        assert f"unjudged {name}/time_ms" in ran.output.split("suite")[-1]
    assert sum(runs_of(case, name) for name in names) <= 24
    assert case.results()["outcome"] == "inconclusive"


def what_got_no_time_is_not_green():
    case = sleepers(0, "quick", before="add_benchmark(slow COMMAND sleep 3)\n")
    case.ctest(BENCHGATE_AGAINST="HEAD", BENCHGATE_BUDGET="10s").passes().says(
        "there was no time to measure a figure")
    assert case.verdicts() == {"slow/time_ms": "unjudged", "quick/time_ms": "ok"}
    assert case.results()["outcome"] == "inconclusive"


def a_budget_holds_against_a_baseline_but_not_in_a_save():
    case = sleepers(0.3, "slow")
    case.save(BENCHGATE_BUDGET="1s").passes()
    assert runs_of(case, "slow") == 5
    case.ctest(BENCHGATE_BUDGET="1s").passes()
    assert runs_of(case, "slow") <= 5 + 3 and "over_budget" in reasons(case, "slow/time_ms")
    case.ctest(BENCHGATE_BUDGET="soon").fails().says("BENCHGATE_BUDGET:")


def where_the_time_went():
    case = grow(project(TOOL)).ready()
    sees_growth(case).says(" s configuring, ", " s building, ", " s measuring")
    seconds = case.results()["seconds"]
    assert list(seconds) == ["configuring", "building", "measuring", "linking", "explaining"]
    assert [value > 0 for value in seconds.values()] == [True, True, True, False, False], seconds


run_checks(max_time_bounds_every_run, a_candidate_that_hangs_is_an_error_though_no_time_is_left,
           a_step_that_a_limit_cut_short_still_runs_for_what_depends_on_it,
           without_it_a_slow_program_gets_its_pairs,
           the_bench_targets_show_progress, a_budget_gives_each_a_look,
           what_got_no_time_is_not_green,
           a_budget_holds_against_a_baseline_but_not_in_a_save, where_the_time_went)
