"""A gain's size, the proof of it, and a fast wrong answer."""

from adoption import reasons
from placed import DIRECT, PROGRAM, against_parent, hot, placed
from two_commits import needs_linux, project, run_checks


@needs_linux
def one_lucky_link_is_no_gain():
    """The function is fast in three layouts of four, so its work has a mean of 20 ms."""
    case = placed(PROGRAM + DIRECT)
    case.git("revert", "--no-edit", "HEAD")
    ran, figure = against_parent(case, BENCHGATE_FASTER_BY="10%")
    ran.fails().says("REFUSING guard faster_by/place/time_ms", "fallen by 10%")
    assert figure["verdict"] == "ok" and figure["paired"]["as_linked"] == -0.8, figure

    case.write("hot.c", hot(0, work=5))
    case.commit("Five times the work")
    case.write("hot.c", hot(0, work=4))
    case.commit("A fifth less")
    ran, figure = against_parent(case, BENCHGATE_PRECISION="1%", BENCHGATE_FASTER_BY="19%")
    ran.passes().says("-20.0%, between -20.", "ok guard faster_by/place/time_ms")
    assert figure["paired"]["layouts"] >= 32 and "precise" in reasons(case, "place/time_ms"), figure
    against_parent(case, BENCHGATE_FASTER_BY="21%")[0].fails().says("fallen by 21%")


@needs_linux
def what_was_not_measured_is_not_faster():
    case = project('add_benchmark(same COMMAND true)\nadd_benchmark(lines COMMAND seq 1 COUNT .)',
                   "NONE")
    case.commit("One")
    case.configure().passes()
    asked = {"BENCHGATE_AGAINST": "HEAD", "BENCHGATE_FASTER_BY": "5%",
             "BENCHGATE_SKIP_UNCHANGED": "1"}
    case.ctest("-R", "same", **asked).fails().says("it is unchanged; its time must be proved")
    case.ctest("-R", "lines", **asked).fails().says("no time or rate was judged")
    case.ctest(BENCHGATE_FASTER_BY="100%").fails().says("BENCHGATE_FASTER_BY: '100%' must lie")


def answering(keywords):
    """Its candidate is far faster, and both sides print their own path."""
    case = project(f"add_benchmark(answer COMMAND sh ${{CMAKE_SOURCE_DIR}}/answer.sh {keywords})",
                   "NONE")
    case.write("answer.sh", 'sleep 0.1; echo "$0"; echo 42 $STAMP; echo end\n')
    case.commit("Slow and right")
    case.edit("answer.sh", "sleep 0.1;", "")
    case.configure().passes()
    case.environment["BENCHGATE_AGAINST"] = "HEAD"
    return case


def same_output_refuses_a_wrong_answer():
    case = answering("SAME_OUTPUT")
    case.ctest().passes()
    assert case.verdicts() == {"answer/time_ms": "improved"}
    case.edit("answer.sh", "42", "secret41")
    case.ctest().fails().says("differs at line 2", "the reference printed `42`",
                              "the candidate printed `secret41`")
    assert case.verdicts() == {"answer/time_ms": "error"}
    assert "secret41" not in case.report("report.md") + case.report("results.json")
    case.write("answer.sh", 'echo "$0"\n')
    case.ctest().fails().says("line 2", "the candidate printed nothing more")
    case.edit("CMakeLists.txt", "SAME_OUTPUT", "SAME_OUTPUT COUNT .")
    case.ctest().fails().says("SAME_OUTPUT needs a command that Benchgate measures")


def without_it_a_steady_change_is_named():
    case = answering("")
    case.ctest().passes()
    assert "other_output" not in reasons(case, "answer/time_ms")
    case.edit("answer.sh", "42", "41")
    case.ctest().passes().says("output has changed at line 2", "`41`")
    assert case.verdicts() == {"answer/time_ms": "improved"}
    case.edit("answer.sh", "$STAMP", "$(date +%N)")
    case.ctest().passes().never_says("output has changed")


run_checks(one_lucky_link_is_no_gain, what_was_not_measured_is_not_faster,
           same_output_refuses_a_wrong_answer, without_it_a_steady_change_is_named)
