"""A Benchgate-Accept line accepts what was red, and only when someone meant it and still does."""

import html
import json
import re

from two_commits import grow, project, run_checks, set_lines

LINES = "add_benchmark(lines COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt COUNT .)"
TIMES = "add_benchmark(t COMMAND cat ${CMAKE_SOURCE_DIR}/t.json FORMAT custom-json)"
ACCEPT = "Benchgate-Accept: lines/count +1"


def write_times(case, times):
    case.write("t.json", json.dumps([{"name": name, "unit": "ms", "value": time}
                                     for name, time in times]))


def printed_lines(case):
    return re.findall(r"Benchgate-Accept: .*<reason>", html.unescape(case.report("report.md")))


def verdicts(case):
    case.ctest(BENCHGATE_AGAINST="base")
    return {f"{f['suite']} {f['row']}": f["verdict"] for f in case.results()["figures"]}


def printed_lines_accept_the_reds_and_no_others():
    case = project(TIMES + """
foreach(name a b c)
  add_benchmark(${name} COMMAND cat ${CMAKE_SOURCE_DIR}/${name}.txt COUNT .)
endforeach()
add_benchmark_suite(other)
add_benchmark(a SUITE other COMMAND cat ${CMAKE_SOURCE_DIR}/c.txt COUNT .)""", "NONE")

    def change(counts, times):
        for name, count in zip("abc", counts):
            case.write(f"{name}.txt", "line\n" * count)
        write_times(case, zip(["x", "y -2 *", "z"], times))
        case.commit("Change")

    def reds():
        return {name.replace("t/", "") for name, verdict in verdicts(case).items()
                if verdict in ("changed", "regressed")}

    change((1, 1, 1), (100, 100, 100))
    case.git("tag", "base")
    change((2, 2, 1), (120, 400, 100))
    case.ready()
    assert reds() == {"main a", "main b", "main x", "main y -2 *"}
    case.commit("Accept\n\n" + "\n".join(printed_lines(case)).replace("<reason>", "it does more"))
    assert not reds()
    change((2, 2, 2), (200, 400, 120))
    assert reds() == {"main c", "other a", "main x", "main z"}


def every_line_of_many_is_whole():
    case = project(TIMES, "NONE")
    for time in 100, 200:
        write_times(case, [(f"row{n}", time) for n in range(80)])
        case.commit("Times")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    assert len(set(printed_lines(case))) == 80, printed_lines(case)


def grown():
    case = grow(project(LINES, "NONE")).ready()
    case.git("tag", "base", "HEAD~1")
    return case


def a_pasted_failure_accepts_nothing():
    case = grown()
    case.ctest(BENCHGATE_AGAINST="base").fails()
    failure = case.benchgate("report", case.build, "--format", "text").says(f"  {ACCEPT} <reason>")
    case.commit(f"Look into this\n\n{failure.stdout}")
    ran = case.ctest(BENCHGATE_AGAINST="base").fails()
    ran.says("accepts nothing: write your reason in place of <reason>")


def a_line_within_a_squashed_message_counts():
    case = grown()
    case.git("switch", "--create", "topic")
    case.write("notes", "more")
    case.commit(f"Note it\n\n{ACCEPT} needed")
    case.commit("Later")
    case.git("switch", "main")
    case.git("merge", "--squash", "topic")
    case.commit(case.read(".git/SQUASH_MSG") + "\nAnd a last paragraph.")
    assert verdicts(case) == {"main lines": "accepted"}


def a_reverted_commit_accepts_nothing():
    case = grown()
    case.write("notes", "more")
    case.commit(f"Note it\n\n{ACCEPT} needed")
    case.git("revert", "--no-edit", "HEAD")
    assert verdicts(case) == {"main lines": "changed"}
    # The hash in the revert's message is then no commit's.
    case.environment["GIT_COMMITTER_DATE"] = "2001-01-01T00:00:00"
    case.git("rebase", "--force-rebase", "base")
    assert verdicts(case) == {"main lines": "changed"}
    case.git("revert", "--no-edit", "HEAD")
    assert verdicts(case) == {"main lines": "accepted"}


def nor_does_a_reverted_merge():
    case = grown()
    case.git("reset", "--hard", "base")
    case.git("switch", "--create", "topic")
    set_lines(case, 2)
    case.commit(f"Grow\n\n{ACCEPT} needed")
    case.git("switch", "main")
    case.git("merge", "--no-ff", "--no-edit", "topic")
    case.git("revert", "--no-edit", "--mainline", "1", "HEAD")
    set_lines(case, 2)
    assert verdicts(case) == {"main lines": "changed"}


run_checks(printed_lines_accept_the_reds_and_no_others, every_line_of_many_is_whole,
           a_pasted_failure_accepts_nothing, a_line_within_a_squashed_message_counts,
           a_reverted_commit_accepts_nothing, nor_does_a_reverted_merge)
