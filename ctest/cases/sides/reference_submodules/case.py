"""The reference gets the submodules that it needs, and does without the others."""

from harness import Case
from two_commits import grow, project, run_checks, sees_growth

inner = Case("inner")
inner.write("lines.txt", "line\n")
inner.commit("One line")
outer = Case("outer")
outer.commit("Start")
outer.git("submodule", "add", "--name", "inner.name", inner.source, "inner")
outer.commit("Nest")


def reading(file):
    case = project(f"add_benchmark(lines COMMAND cat ${{CMAKE_SOURCE_DIR}}/{file} COUNT .)", "NONE")
    case.commit("Start")
    case.git("submodule", "add", "--name", "other name", outer.source, "libs/outer")
    case.git("submodule", "update", "--init", "--recursive")
    return case


def move_to_clone(case):
    case.git("clone", case.source, case.scratch / "clone")
    case.source = case.scratch / "clone"
    return case


def removed():
    case = reading("libs/outer/inner/lines.txt")
    case.commit("Use the submodule")
    case.git("rm", "libs/outer")
    case.edit("CMakeLists.txt", "libs/outer/inner/", "")
    case.write("lines.txt", "line\nline\n")
    case.commit("Do without it")
    return case


def unused_and_absent():
    case = move_to_clone(grow(reading("lines.txt"))).ready()
    sees_growth(case).says("submodule libs/outer is empty")
    case.git("submodule", "update", "--init")
    sees_growth(case).says("submodule inner is empty")


def nested_and_removed_by_the_commit():
    case = removed().ready()
    sees_growth(case)
    case.ctest(BENCHGATE_AGAINST="HEAD").passes()
    assert not (case.slot() / "source" / "libs" / "outer").exists()


def removed_before_the_clone_was_made():
    case = move_to_clone(removed()).ready()
    sees_growth(case, GIT_ALLOW_PROTOCOL="file")
    assert not (case.source / ".git" / "modules").exists()


run_checks(unused_and_absent, nested_and_removed_by_the_commit, removed_before_the_clone_was_made)
