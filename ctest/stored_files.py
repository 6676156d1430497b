"""Checks that the files which a release wrote, in a case's frozen/, still open whole."""

import json
import math
import shutil
from typing import Any

from harness import Case


def holds(now: Any, then: Any) -> bool:
    """Later versions may add keys, and reword a note, but lose or change nothing else."""
    if isinstance(then, dict):
        return all(key in now and (holds(now[key], value) or (key == "note" and "reasons" in then))
                   for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return bool(now == then)


def check_runs(case: Case, count: int) -> None:
    frozen = case.source / "frozen"
    runs = [*frozen.glob("*.json"), *frozen.glob("history/*/*.json")]
    assert len(runs) == count
    for run in runs:
        reread = case.benchgate("report", run, "--format", "json").passes().json()
        assert holds(reread, json.loads(run.read_text("utf-8"))), (run.name, reread)
    exported = case.benchgate("history", "export", "frozen/history").passes()
    assert exported.output == case.read("frozen/history.csv"), exported.output


def check_baselines(case: Case, *suites: str) -> None:
    """A save of a baseline's own rows gives the same file: values, limits, owners and remarks."""
    shutil.copytree(case.source / "frozen/baselines", case.source / "baselines")
    for suite in suites:
        table = f"baselines/{suite}.txt"
        case.benchgate("save", "--from", f"frozen/{table}", "--baseline", table,
                       "--replace").passes()
        assert sorted(case.read(table).split()) == sorted(case.read(f"frozen/{table}").split())
        rows = case.benchgate("check", "--rows", "frozen/saved.json", "--baseline", table, "--json")
        for figure in rows.passes().json()["figures"]:
            assert math.isclose(figure["baseline"], figure["value"], rel_tol=1e-3), figure


def check_variables(case: Case, test: str, variables: dict[str, tuple[str, Any]]) -> None:
    """Each BENCHGATE_ variable has a value that it takes, and may have one that it refuses."""
    for name, (good, bad) in variables.items():
        variable = f"BENCHGATE_{name}"
        setting = {"BENCHGATE_MODE": "run", "BENCHGATE_HISTORY": "frozen/history", variable: good}
        case.ctest("-R", test, **setting).never_says("no such variable").never_says(f"{variable}:")
        if bad:
            case.ctest("-R", test, **{**setting, variable: bad}).fails().says(variable)
