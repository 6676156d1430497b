"""Functions whose names or places once misled the search for a cause."""

import re

from harness import Case, skip_if_portable
from two_commits import run_checks

skip_if_portable("causes")


def slowed(config):
    case = Case()
    case.add_quick_clock()
    del case.environment["BENCHGATE_EXPLAIN"]
    case.environment["BENCHGATE_AGAINST"] = "HEAD"
    case.commit("Fast")
    case.edit("slow.h", "FACTOR 1", "FACTOR 10")
    case.configure(f"-DCMAKE_BUILD_TYPE={config}").passes()
    return case


def first_causes(case, tests):
    """Each compiler has its own name for a lambda, and each Catch2 its own for a test."""
    case.ctest("-R", tests).fails()

    def first_cause(figure):
        name = figure["causes"][0]["function"] if figure.get("causes") else figure["note"]
        return re.sub(r"{lambda#\d+}|\$_\d+", "lambda",
                      re.sub(r"\w*C_?A_?T_?C_?H\w*", "test", name))

    return {figure["row"]: first_cause(figure)
            for figure in case.figures().values() if figure["verdict"] == "regressed"}


def with_debug_information():
    found = first_causes(slowed("RelWithDebInfo"), "allocator|lambda|catch|long_run")
    assert found == {"allocator": "pool_alloc", "lambda": "main::lambda::operator()",
                     "long_run": "added", "catch/body/run": "test::lambda::operator()",
                     "catch/shift/run": "operator<<"}, found


def without():
    found = first_causes(slowed("Release"), "allocator|lambda|catch")
    assert found.pop("allocator") in ("pool_alloc", "malloc"), found
    assert found == {"lambda": "main::lambda::operator()",
                     "catch/body/run": "test::lambda::operator()",
                     "catch/shift/run": "operator<<"}, found


run_checks(with_debug_information, without)
