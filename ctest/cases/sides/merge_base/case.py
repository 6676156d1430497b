"""A branch that has moved on means the merge base, and any other name is taken as it is."""

from two_commits import project, run_checks, set_lines, sides


def diverged():
    """The count is 2 at the fork, 5 on main and 3 on the checked-out branch."""
    case = project("add_benchmark(lines COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt COUNT .)", "NONE")
    for count, then in (2, ["branch", "topic"]), (5, ["switch", "topic"]), (3, ["status"]):
        set_lines(case, count)
        case.commit(f"{count} lines")
        case.git(*then)
    return case.ready()


def reference_count(case, ref):
    case.ctest(BENCHGATE_AGAINST=ref)
    return sides(case)["lines"][1]


def a_branch_means_the_merge_base():
    case = diverged()
    case.git("update-ref", "refs/remotes/origin/main", "main")
    for ref in "origin/main", "main":
        assert reference_count(case, ref) == 2
        assert f"the merge base with {ref}" in case.report("report.md")
    case.run("ctest", "--test-dir", case.build, "--output-on-failure",
             BENCHGATE_AGAINST="main").fails().says("the reference is the merge base with main")


def other_names_are_taken_as_they_are():
    case = diverged()
    case.git("tag", "v1", "main")
    for ref in "v1", "main~0", case.git("rev-parse", "main").stdout.strip():
        assert reference_count(case, ref) == 5
        assert "merge base" not in case.report("report.md")


def a_merge_in_progress_has_the_branch():
    case = diverged()
    case.git("merge", "--no-commit", "--strategy", "ours", "main")
    assert reference_count(case, "main") == 5


def no_common_commit_is_an_error():
    case = diverged()
    case.git("checkout", "--orphan", "apart")
    case.commit("Start again")
    case.ctest(BENCHGATE_AGAINST="main").fails().says("no commit in common", "name main~0")


run_checks(a_branch_means_the_merge_base, other_names_are_taken_as_they_are,
           a_merge_in_progress_has_the_branch, no_common_commit_is_an_error)
