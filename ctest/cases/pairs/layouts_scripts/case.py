"""Layouts of a program that something else starts."""

from harness import skip_if_portable
from placed import PROGRAM, REPORTS, against_parent, passes_across_layouts, placed
from two_commits import run_checks

skip_if_portable("layouts")


def through(command, before=""):
    return placed(f"{PROGRAM}{before}\n"
                  f"add_benchmark(place COMMAND {command} DEPENDS tool {REPORTS})")


def by_an_argument():
    passes_across_layouts(through("sh ${CMAKE_SOURCE_DIR}/run.sh $<TARGET_FILE:tool>"))


def by_the_working_directory():
    passes_across_layouts(through("sh ${CMAKE_SOURCE_DIR}/run.sh"))


def by_the_search_path():
    passes_across_layouts(through("sh -c tool ENVIRONMENT PATH=${CMAKE_BINARY_DIR}:/usr/bin:/bin"))


def by_a_path_that_cmake_wrote_into_the_script():
    passes_across_layouts(through("${CMAKE_BINARY_DIR}/scripts/fixed.sh", before=(
        "configure_file(fixed.sh.in scripts/fixed.sh @ONLY FILE_PERMISSIONS OWNER_READ "
        "OWNER_EXECUTE)")))


def as_a_copy():
    copy = "${CMAKE_BINARY_DIR}/staged"
    case = through(f"{copy} PREPARE cp $<TARGET_FILE:tool> {copy}")
    passes_across_layouts(case)
    staged, tool = (case.built_in_slot(name, "b").read_bytes() for name in ("staged", "tool"))
    assert staged == tool


def as_a_part_of_a_sum():
    case = placed(f'{PROGRAM}add_benchmark(part COMMAND tool {REPORTS})\n'
                  'add_benchmark(total SUM "part/time_ms")')
    passes_across_layouts(case)
    assert case.verdicts() == {"part/time_ms": "ok", "total/time_ms": "ok"}


def by_a_path_that_cannot_be_moved():
    case = through('sh -c "exec $(dirname $(readlink -f CMakeCache.txt))/tool"')
    ran, figure = against_parent(case)
    ran.fails().says("judged as linked",
                     f"it reaches {case.built_in_slot('tool', 'b')} by a path of its own")
    assert figure["verdict"] == "regressed" and "layouts" not in figure["paired"], figure


run_checks(by_an_argument, by_the_working_directory, by_the_search_path,
           by_a_path_that_cmake_wrote_into_the_script, as_a_copy, as_a_part_of_a_sum,
           by_a_path_that_cannot_be_moved)
