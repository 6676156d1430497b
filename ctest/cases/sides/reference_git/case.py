"""To git the reference is a repository at its own commit, and a run tells the state of its own."""

from two_commits import files_in, grow, project, run_checks, sees_growth, set_lines

LINES = "add_benchmark(lines COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt COUNT .)"


def described():
    """The first commit is described as "one", and the second as "two,two"."""
    case = project("""execute_process(COMMAND git describe --tags --dirty COMMAND tr , "\\n"
  WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} OUTPUT_FILE ${CMAKE_BINARY_DIR}/name
  COMMAND_ERROR_IS_FATAL ANY)
add_benchmark(built COMMAND cat name COUNT "^(one|two)$")
add_benchmark(run COMMAND sh -c "git show HEAD:lines.txt" COUNT .
              WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})""", "NONE")
    case.commit("Start")
    grow(case).git("tag", "--annotate", "--message=One", "one", "HEAD~1")
    case.git("tag", "two,two")
    return case


def from_a_build_folder_in_the_work_tree():
    case = described()
    case.build = case.source / "build"
    before = files_in(case.ready().source / ".git")
    sees_growth(case)
    assert files_in(case.source / ".git") == before


def in_a_hook_of_a_linked_work_tree_of_a_shallow_clone():
    case = described()
    clone = case.scratch / "clone"
    case.git("clone", "--depth=2", case.source.as_uri(), clone)
    case.source = case.scratch / "linked"
    case.source.mkdir()
    case.git("-C", clone, "worktree", "add", "--detach", case.source)
    own = clone / ".git" / "worktrees" / "linked"
    case.ready()
    before = files_in(clone)
    sees_growth(case, GIT_DIR=own, GIT_INDEX_FILE=own / "index")
    assert files_in(clone) == before and not case.results().get("dirty")
    case.git("-C", case.slot() / "source", "log")


def uncommitted_changes_are_marked():
    case = project(LINES, "NONE")
    case.commit("Start")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").passes().says("no tracked file has changed")
    assert not case.results().get("dirty")
    set_lines(case, 2)
    sees_growth(case, ref="HEAD").says("without your uncommitted changes")
    assert case.results()["dirty"] is True
    case.ctest(BENCHGATE_MODE="run").passes()
    assert case.results()["dirty"] is True


def a_refusal_is_explained():
    case = project(LINES, "NONE").ready()
    case.ctest(BENCHGATE_MODE="run").passes()
    assert not case.results()["notes"]
    case.commit("Start")
    foreign = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_GLOBAL": "/dev/null",
               "GIT_CONFIG_NOSYSTEM": "1"}
    case.ctest(BENCHGATE_MODE="run", **foreign).passes().says("safe.directory")
    assert case.results()["notes"]
    case.ctest(BENCHGATE_AGAINST="HEAD", **foreign).fails().says("safe.directory")


run_checks(from_a_build_folder_in_the_work_tree, in_a_hook_of_a_linked_work_tree_of_a_shallow_clone,
           uncommitted_changes_are_marked, a_refusal_is_explained)
