"""A red against a reference names the user's function, before the line that would accept it."""

import re
import shutil

from adoption import reasons
from harness import Case, skip_if_portable
from two_commits import run_checks

skip_if_portable("causes")

# Each with its function, and the reasons of which it must get one.
JOBS = (("child", "app::compute", set()),
        ("library", "spin_in_library", set()),
        ("map", "app::fill_map", set()),
        ("wait", "app::doze", {"went_to_waiting"}),
        ("events", "app::await_events", {"went_to_waiting"}),
        ("beside", "app::doze_beside_a_spinner", {"went_to_waiting"}),
        ("faults", "app::touch_pages", {"went_to_page_faults", "went_to_kernel"}))


def slowed(config):
    case = Case()
    del case.environment["BENCHGATE_EXPLAIN"]
    case.environment["BENCHGATE_AGAINST"] = "HEAD"
    case.commit("Fast")
    case.edit("slow.h", "SLOW 0", "SLOW 1")
    return case.ready(f"-DCMAKE_BUILD_TYPE={config}")


def first_causes(case):
    """Each compiler has its own name for a lambda."""
    return {name: re.sub(r"{lambda#\d+}|\$_\d+", "lambda", figure["causes"][0]["function"])
            if figure.get("causes") else None
            for name, figure in case.figures().items() if figure["verdict"] == "regressed"}


def explained(case, *choice):
    """A profile takes all the time it is given, so it gets more only if the machine needs it."""
    for time in ("3s", "20s", "2min"):
        ran = case.ctest(*choice, BENCHGATE_EXPLAIN_TIME=time).fails()
        if not any({"not_explained", "not_reproduced", "no_clear_cause"} & set(reasons(case, name))
                   for name in case.figures()):
            break
    return ran


def plain_release_build():
    case = slowed("Release")
    for job, function, sinks in JOBS:
        explained(case, "-R", job)
        assert first_causes(case) == {f"{job}/time_ms": function}, case.figures()
        told = set(reasons(case, f"{job}/time_ms"))
        assert not sinks or told & sinks, (job, told)

    explained(case, "-R", "pool")
    assert first_causes(case)["pool/time_ms"] in (
        "app::compute_in_a_pool::lambda::operator()", "(threads too short to sample)")
    assert "went_to_kernel" not in reasons(case, "pool/time_ms")

    explained(case, "-R", "cases")
    assert first_causes(case) == {"cases/hit/time_ms": "app::fill_map",
                                  "cases/paused/time_ms": "app::compute"}, case.figures()
    assert "app::untimed" not in str(case.figures()["cases/paused/time_ms"]["causes"])

    explained(case, "-R", "compute")
    assert first_causes(case) == {"compute/time_ms": "app::compute"}, case.figures()
    assert not any(code.startswith("went_to") for code in reasons(case, "compute/time_ms"))
    figure = case.figures()["compute/time_ms"]
    assert 0.5 < figure["causes"][0]["change"] / (figure["baseline"] * figure["change"]) < 2, figure
    assert ["main", "app::compute"] in [stack["frames"] for stack in figure["stacks"]]

    explained(case, "-R", "counted")
    assert first_causes(case) == {
        "counted/peak_heap_bytes": None, **{f"counted/{metric}": "app::fill_map" for metric in (
            "instructions", "allocations", "allocated_bytes")}}, case.figures()
    allocations = case.figures()["counted/allocations"]
    assert allocations["value"] - allocations["baseline"] == 88000, allocations
    assert abs(allocations["causes"][0]["change"] / 88000 - 1) < 0.1, allocations["causes"]


def lines_and_inlined_functions():
    case = slowed("RelWithDebInfo")
    explained(case, "-R", "compute|lambdas|exact")
    line = 1 + next(number for number, text in enumerate(case.read("work.cpp").splitlines())
                    if "the spinning line" in text)
    cause = case.figures()["compute/time_ms"]["causes"][0]
    assert (cause["function"], cause["file"], cause["line"]) == (
        "app::spin", str(case.source / "work.cpp"), line), cause
    found = first_causes(case)
    assert found["lambdas/time_ms"] == "app::two_lambdas::lambda::operator()", found
    assert found["exact/small/instructions"] == "churn", found
    assert found["exact/small/peak_heap_bytes"] is None, found
    assert "string literals" in found["exact/archive/data_bytes"], found
    cause = case.figures()["exact/archive/code_bytes"]["causes"][0]
    assert (cause["function"], cause["file"]) == ("grow", str(case.source / "counted.cpp")), cause
    for metric in ("instructions", "code_bytes", "data_bytes"):
        assert found[f"exact/stripped/{metric}"] == "(stripped, stripped)", found
        assert "stripped" in reasons(case, f"exact/stripped/{metric}")

    ran = explained(case, "-R", "compute")
    for report in (ran.output, case.report("junit.xml"), case.report("report.md")):
        assert report.index(f"work.cpp:{line}: note: +") < report.index("Benchgate-Accept"), report

    case.ctest("-R", "compute", BENCHGATE_EXPLAIN="0").fails().never_says("where it went")
    case.ctest("-R", "compute", BENCHGATE_EXPLAIN_TIME="1ms").fails().says(
        "raise BENCHGATE_EXPLAIN_TIME")
    if shutil.which("strace"):
        # A process has one tracer at most, so this is a system on which we can't trace.
        case.run("strace", "-f", "-o", "/dev/null", "-e", "trace=none", "--seccomp-bpf", "ctest",
                 "--test-dir", case.build, "-R", "library").fails()
        assert case.verdicts() == {"library/time_ms": "regressed"}
        assert reasons(case, "library/time_ms")["not_explained"][0].startswith("cannot trace")


run_checks(plain_release_build, lines_and_inlined_functions)
